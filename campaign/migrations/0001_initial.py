import campaign.models.members
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('games', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('slug', models.SlugField(max_length=60, unique=True)),
                ('name', models.CharField(max_length=100)),
                ('public', models.BooleanField(default=False, verbose_name='open to spectators')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('started_at', models.DateTimeField(blank=True, null=True)),
                ('seed', models.CharField(editable=False, max_length=64)),
                ('seed_hash', models.CharField(editable=False, max_length=64)),
                ('turn', models.PositiveIntegerField(default=1)),
                ('phase', models.CharField(choices=[('orders', 'orders'), ('engagements', 'engagements'), ('finished', 'finished')], default='orders', max_length=12)),
                ('winner', models.CharField(blank=True, max_length=100, null=True)),
                ('treaties', models.JSONField(blank=True, default=list)),
                ('offers', models.JSONField(blank=True, default=list)),
                ('scheduled', models.JSONField(blank=True, default=dict)),
                ('position', models.UUIDField(default=uuid.uuid4, help_text='New whenever the position changes.')),
                ('epoch', models.PositiveIntegerField(default=0, help_text='Raised by a rewind.')),
                ('schedule_data', models.JSONField()),
                ('time_zone', models.CharField(default='Europe/London', max_length=64)),
                ('ends_early', models.BooleanField(default=True, verbose_name='move on as soon as everybody is ready')),
                ('deadline', models.DateTimeField(blank=True, db_index=True, null=True)),
                ('resolved_at', models.DateTimeField(blank=True, null=True)),
                ('pause', models.CharField(blank=True, choices=[('organiser', 'The organiser has paused the campaign.'), ('silence', 'Nobody gave orders, so the campaign waits until somebody does.'), ('broken', 'The turn could not be resolved, and the campaign has been set aside.'), ('rewound', 'The campaign has been rewound, and waits for the umpire.')], max_length=10)),
                ('wants_attention', models.BooleanField(default=False)),
                ('leased_until', models.DateTimeField(blank=True, null=True)),
                ('reminded_at', models.DateTimeField(blank=True, null=True)),
                ('failures', models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Heartbeat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Postroom',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('waits_until', models.DateTimeField(default=django.utils.timezone.now)),
                ('failures', models.PositiveIntegerField(default=0, help_text='In a row.')),
                ('error', models.CharField(blank=True, max_length=300)),
                ('tried_at', models.DateTimeField(blank=True, null=True)),
                ('leased_until', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Channel',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('waits_until', models.DateTimeField(default=django.utils.timezone.now)),
                ('failures', models.PositiveIntegerField(default=0, help_text='In a row.')),
                ('error', models.CharField(blank=True, max_length=300)),
                ('tried_at', models.DateTimeField(blank=True, null=True)),
                ('url', models.CharField(max_length=500)),
                ('kinds', models.JSONField(blank=True, default=list)),
                ('stopped', models.BooleanField(default=False, help_text='It refuses, and awaits the organiser.')),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='channel', to='campaign.campaign')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ClubScenario',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('shared', models.BooleanField(default=False, help_text='Other members may use and copy it.')),
                ('title', models.CharField(max_length=80)),
                ('summary', models.TextField(blank=True)),
                ('playable', models.BooleanField(default=False)),
                ('document', models.TextField()),
                ('picture', models.BinaryField(default=bytes)),
                ('updated_at', models.DateTimeField(auto_now=True)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='scenarios', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-updated_at'],
            },
        ),
        migrations.CreateModel(
            name='Engagement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.CharField(choices=[('open', 'Open'), ('fought', 'Fought'), ('void', 'Void')], default='open', max_length=10)),
                ('key', models.CharField(max_length=200)),
                ('kind', models.CharField(max_length=10)),
                ('place', models.CharField(max_length=200)),
                ('turn', models.PositiveIntegerField()),
                ('attacker', models.JSONField()),
                ('defender', models.JSONField()),
                ('fought_on', models.PositiveIntegerField(blank=True, null=True)),
                ('hold_asked_by', models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('held_over', models.BooleanField(default=False)),
                ('computer_at', models.DateTimeField(blank=True, help_text='When a one-sided game is played, unless a side objects.', null=True)),
                ('answer_by', models.DateTimeField(blank=True, null=True)),
                ('decide_by', models.DateTimeField(blank=True, null=True)),
                ('dates_offered', models.JSONField(blank=True, default=list, help_text='ISO 8601 moments.')),
                ('dates_offered_by', models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('scale', models.PositiveSmallIntegerField(default=100, help_text='The percentage of each army that goes on the table.')),
                ('scale_asked', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('scale_asked_by', models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('left_off', models.JSONField(blank=True, default=dict, help_text='C10: elements by unit key, where a side has chosen.')),
                ('commands_offered', models.JSONField(blank=True, default=list, help_text='Each [party, command] that a spare member may take.')),
                ('seen_revision', models.IntegerField(default=-1)),
                ('seen_status', models.CharField(blank=True, max_length=10)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='engagements', to='campaign.campaign')),
                ('game', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='engagement', to='games.game')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='FormerSeed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seed_hash', models.CharField(max_length=64)),
                ('seed', models.CharField(blank=True, help_text='Empty if it was never revealed.', max_length=64)),
                ('records', models.PositiveIntegerField(help_text='How many there were when it was given up.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_seeds', to='campaign.campaign')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('organiser', models.BooleanField(default=False)),
                ('umpire', models.BooleanField(default=False)),
                ('stands_in_until', models.PositiveIntegerField(blank=True, help_text='A stand-in gives the side back after this turn.', null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='campaign.campaign')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Deputy',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('party', models.CharField(choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('command', models.PositiveSmallIntegerField(default=0, help_text='0 for the whole army.')),
                ('engagement', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='deputies', to='campaign.engagement')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.member')),
            ],
            options={
                'verbose_name_plural': 'deputies',
            },
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('turn', 'A turn is resolved'), ('reminder', 'The deadline is near, and my orders or result are not in'), ('game', 'I have a game to fight or arrange'), ('result', 'There is a result to confirm or a dispute to decide'), ('missed', 'I have missed a turn'), ('ruling', 'An umpire has made a ruling'), ('letter', 'A letter has come'), ('clock', 'A deadline has moved, or the campaign has paused or resumed'), ('seats', 'Somebody has joined, left or changed role'), ('channel', 'The channel of a campaign that I organise is failing')], max_length=10)),
                ('turn', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('path', models.CharField(max_length=500)),
                ('public', models.BooleanField(default=False)),
                ('at', models.DateTimeField()),
                ('moments', models.JSONField(blank=True, default=list, help_text='ISO 8601 moments that the text may name in club time.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notices', to='campaign.campaign')),
                ('person', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Delivery',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('channel', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='deliveries', to='campaign.channel')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('notice', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='deliveries', to='campaign.notice')),
            ],
            options={
                'verbose_name_plural': 'deliveries',
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Opening',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('version', models.PositiveSmallIntegerField(default=1)),
                ('scenario_json', models.TextField()),
                ('state_json', models.TextField()),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='opening', to='campaign.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Preferences',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('ways', models.JSONField(blank=True, default=dict, help_text='A way for each kind of notice.')),
                ('unsubscribed', models.BooleanField(default=False)),
                ('refused_address', models.EmailField(blank=True, help_text='The mail server would not take it.', max_length=254)),
                ('calendar_token', models.CharField(blank=True, db_index=True, max_length=40)),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name_plural': 'preferences',
            },
        ),
        migrations.CreateModel(
            name='Recipient',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('read', models.BooleanField(default=False)),
                ('notice', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='recipients', to='campaign.notice')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='inbox', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Record',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('step', models.CharField(choices=[('orders', 'Orders'), ('aftermath', 'Aftermath'), ('ruling', 'Ruling')], max_length=10)),
                ('version', models.PositiveSmallIntegerField(default=1)),
                ('events_json', models.TextField()),
                ('rolls', models.JSONField(blank=True, default=list)),
                ('at', models.DateTimeField()),
                ('superseded', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='records', to='campaign.campaign')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('correction', 'Correction'), ('event', 'Event'), ('orders', 'Orders'), ('result', 'Result'), ('clock', 'The turn'), ('rewind', 'Rewind')], max_length=10)),
                ('turn', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('reason', models.TextField()),
                ('public', models.BooleanField(default=False)),
                ('sides', models.JSONField(blank=True, default=list, help_text='Whose players may read it.')),
                ('event', models.CharField(blank=True, help_text='It is secret until this event has come about.', max_length=200)),
                ('at', models.DateTimeField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rulings', to='campaign.campaign')),
                ('record', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.record')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Side',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('name', models.CharField(max_length=300)),
                ('colour', models.CharField(max_length=20)),
                ('emblem', models.CharField(max_length=20)),
                ('capital', models.CharField(max_length=200)),
                ('overlord', models.CharField(blank=True, max_length=200, null=True)),
                ('subdued_on', models.IntegerField(blank=True, null=True)),
                ('briefing', models.TextField(blank=True)),
                ('treasury', models.DecimalField(decimal_places=4, max_digits=14)),
                ('awards', models.JSONField(blank=True, default=list)),
                ('recruiting', models.JSONField(blank=True, default=list)),
                ('objectives', models.JSONField(blank=True, default=list)),
                ('sightings', models.JSONField(blank=True, default=list)),
                ('ready', models.BooleanField(default=False)),
                ('missed_turns', models.PositiveSmallIntegerField(default=0)),
                ('away_until', models.PositiveIntegerField(default=0, help_text='The computer stands in, by request, to the end of this turn.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sides', to='campaign.campaign')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name='member',
            name='side',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='holders', to='campaign.side'),
        ),
        migrations.CreateModel(
            name='Letter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('at', models.DateTimeField()),
                ('author', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='letters', to='campaign.campaign')),
                ('recipient', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.side')),
                ('sender', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.side')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=campaign.models.members.new_token, max_length=40, unique=True)),
                ('revoked', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='campaign.campaign')),
                ('side', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.side')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Holding',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('place', models.CharField(max_length=200)),
                ('homeland', models.CharField(blank=True, max_length=200, null=True)),
                ('fortress', models.JSONField(blank=True, null=True)),
                ('works', models.JSONField()),
                ('stores', models.PositiveIntegerField(default=0)),
                ('starving', models.BooleanField(default=False)),
                ('taken_on', models.IntegerField(default=0)),
                ('taken_from', models.CharField(blank=True, max_length=200, null=True)),
                ('barred', models.JSONField(blank=True, default=list)),
                ('barred_on', models.IntegerField(default=0)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='holdings', to='campaign.campaign')),
                ('owner', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='holdings', to='campaign.side')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Commentary',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('text', models.TextField(blank=True)),
                ('photograph', models.BinaryField(blank=True, default=bytes, help_text='WebP, or empty.')),
                ('sealed', models.BooleanField(default=False)),
                ('at', models.DateTimeField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='commentaries', to='campaign.campaign')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('side', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.side')),
            ],
            options={
                'verbose_name_plural': 'commentaries',
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Army',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('name', models.CharField(max_length=300)),
                ('place', models.CharField(max_length=200)),
                ('units', models.JSONField()),
                ('garrison', models.BooleanField(default=False)),
                ('sheltering', models.BooleanField(default=False)),
                ('path', models.JSONField(blank=True, default=list)),
                ('on_arrival', models.CharField(blank=True, max_length=20, null=True)),
                ('stance', models.CharField(max_length=20)),
                ('suffer_first', models.JSONField(blank=True, default=list)),
                ('came_from', models.CharField(blank=True, max_length=200, null=True)),
                ('arrived', models.FloatField(default=0)),
                ('avoided_on', models.IntegerField(blank=True, null=True)),
                ('resting_on', models.IntegerField(blank=True, null=True)),
                ('extra_march', models.IntegerField(default=0)),
                ('fallen', models.JSONField(blank=True, default=list)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='armies', to='campaign.campaign')),
                ('side', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='armies', to='campaign.side')),
            ],
            options={
                'verbose_name_plural': 'armies',
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Siege',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('place', models.CharField(max_length=200)),
                ('began', models.IntegerField()),
                ('priorities', models.JSONField(blank=True, default=list)),
                ('tally', models.JSONField()),
                ('counted', models.JSONField(blank=True, default=dict)),
                ('besieger', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='sieges', to='campaign.side')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sieges', to='campaign.campaign')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Submission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('number', models.PositiveIntegerField()),
                ('version', models.PositiveSmallIntegerField(default=1)),
                ('orders_json', models.TextField()),
                ('source', models.CharField(choices=[('player', 'Player'), ('umpire', 'Umpire'), ('computer', 'Computer')], default='player', max_length=10)),
                ('at', models.DateTimeField()),
                ('superseded', models.BooleanField(default=False, help_text='Its turn was undone by a rewind.')),
                ('side', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='submissions', to='campaign.side')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['turn', 'number'],
            },
        ),
        migrations.CreateModel(
            name='Tenure',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_turn', models.PositiveIntegerField()),
                ('last_turn', models.PositiveIntegerField(blank=True, null=True)),
                ('missed_turns', models.PositiveSmallIntegerField(default=0)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tenures', to='campaign.campaign')),
                ('side', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='tenures', to='campaign.side')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddConstraint(
            model_name='engagement',
            constraint=models.UniqueConstraint(condition=models.Q(('stage', 'open')), fields=('campaign', 'place'), name='one_engagement_a_place'),
        ),
        migrations.AddConstraint(
            model_name='deputy',
            constraint=models.UniqueConstraint(fields=('engagement', 'member'), name='one_party_a_deputy'),
        ),
        migrations.AddConstraint(
            model_name='delivery',
            constraint=models.CheckConstraint(condition=models.Q(('user', None), ('channel', None), _connector='XOR'), name='a_delivery_goes_one_way'),
        ),
        migrations.AddIndex(
            model_name='recipient',
            index=models.Index(fields=['user', 'read'], name='campaign_re_user_id_ff3e83_idx'),
        ),
        migrations.AddConstraint(
            model_name='record',
            constraint=models.UniqueConstraint(condition=models.Q(('superseded', False), models.Q(('step', 'ruling'), _negated=True)), fields=('campaign', 'turn', 'step'), name='a_phase_resolves_once'),
        ),
        migrations.AddConstraint(
            model_name='side',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_side_a_key'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('campaign', 'user'), name='one_membership_each'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.CheckConstraint(condition=models.Q(('umpire', False), ('side', None), _connector='OR'), name='an_umpire_holds_no_side'),
        ),
        migrations.AddConstraint(
            model_name='letter',
            constraint=models.CheckConstraint(condition=models.Q(('sender__isnull', False), ('recipient__isnull', False), _connector='OR'), name='a_letter_concerns_a_side'),
        ),
        migrations.AddConstraint(
            model_name='holding',
            constraint=models.UniqueConstraint(fields=('campaign', 'place'), name='one_holding_a_place'),
        ),
        migrations.AddConstraint(
            model_name='army',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_army_a_key'),
        ),
        migrations.AddConstraint(
            model_name='army',
            constraint=models.CheckConstraint(condition=models.Q(('garrison', True), ('sheltering', True), _negated=True), name='a_garrison_is_not_sheltering'),
        ),
        migrations.AddConstraint(
            model_name='siege',
            constraint=models.UniqueConstraint(fields=('campaign', 'place'), name='one_siege_a_place'),
        ),
        migrations.AddConstraint(
            model_name='submission',
            constraint=models.UniqueConstraint(fields=('side', 'turn', 'number'), name='one_revision_a_number'),
        ),
    ]
