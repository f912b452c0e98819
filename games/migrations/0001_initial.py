import django.db.models.deletion
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('kind', models.CharField(max_length=20)),
                ('title', models.CharField(max_length=200)),
                ('attacker_name', models.CharField(max_length=200)),
                ('defender_name', models.CharField(max_length=200)),
                ('stands_alone', models.BooleanField(default=True)),
                ('parent_url', models.CharField(blank=True, max_length=500)),
                ('parent_label', models.CharField(blank=True, max_length=200)),
                ('audience', models.CharField(choices=[('seated', 'Those taking part'), ('members', 'Anybody signed in'), ('everyone', 'Anybody')], default='seated', max_length=10)),
                ('agreed_date', models.DateTimeField(blank=True, null=True)),
                ('version', models.PositiveSmallIntegerField(default=1)),
                ('setup_json', models.TextField()),
                ('state_json', models.TextField(help_text='The position now, so that no tap replays the log.')),
                ('seed', models.CharField(max_length=200)),
                ('seed_hash', models.CharField(max_length=64)),
                ('sequence', models.PositiveIntegerField(default=0, help_text='Entries, counting every undo.')),
                ('step', models.PositiveIntegerField(default=0, help_text='Actions that stand.')),
                ('revision', models.PositiveIntegerField(default=0, help_text='Raised by any change at all.')),
                ('status', models.CharField(choices=[('unplayed', 'Not begun'), ('in_play', 'In play'), ('reported', 'Waiting to be confirmed'), ('disputed', 'Disputed'), ('settled', 'Finished')], default='unplayed', max_length=10)),
                ('computer_asked_by', models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('reported_at', models.DateTimeField(blank=True, null=True)),
                ('disputed_at', models.DateTimeField(blank=True, null=True)),
                ('sealed', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('changed_at', models.DateTimeField(auto_now=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name='ArmyList',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=80)),
                ('revision', models.PositiveIntegerField(default=1)),
                ('updated_at', models.DateTimeField(auto_now=True)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='army_lists', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-updated_at'],
            },
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('work', models.CharField(help_text='The dotted name of a function.', max_length=200)),
                ('key', models.CharField(blank=True, db_index=True, max_length=200)),
                ('arguments_json', models.TextField()),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed')], db_index=True, default='waiting', max_length=10)),
                ('done', models.PositiveIntegerField(default=0)),
                ('total', models.PositiveIntegerField(default=0)),
                ('result', models.JSONField(blank=True, null=True)),
                ('error', models.TextField(blank=True)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('leased_until', models.DateTimeField(blank=True, null=True)),
                ('created_at', models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
            options={
                'ordering': ['created_at'],
                'constraints': [models.UniqueConstraint(condition=models.Q(('status', 'running')), fields=('status',), name='one_job_at_a_time')],
            },
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('guest', models.CharField(blank=True, max_length=60)),
                ('party', models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('at', models.DateTimeField()),
                ('step', models.PositiveIntegerField()),
                ('text', models.TextField(blank=True)),
                ('photograph', models.FileField(blank=True, upload_to='photographs')),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notes', to='games.game')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Result',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(choices=[('logged', 'Logged at the table'), ('reported', 'Reported by the players'), ('computed', 'Played by the computer'), ('ruled', 'Decided by a ruling')], max_length=10)),
                ('winner', models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('ending', models.CharField(max_length=20)),
                ('outcome_json', models.TextField()),
                ('reason', models.TextField(blank=True, help_text='Given with a ruling.')),
                ('at', models.DateTimeField()),
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='result', to='games.game')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('guest', models.CharField(blank=True, max_length=60)),
                ('party', models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('at', models.DateTimeField()),
                ('number', models.PositiveIntegerField()),
                ('step', models.PositiveIntegerField(help_text='How many actions stood once this was entered.')),
                ('version', models.PositiveSmallIntegerField(default=1)),
                ('kind', models.CharField(choices=[('played', 'Played'), ('computed', 'Computed'), ('undo', 'Undo')], max_length=10)),
                ('key', models.CharField(blank=True, help_text='A repeated tap has the same key.', max_length=100)),
                ('undone', models.BooleanField(default=False)),
                ('action_json', models.TextField(blank=True)),
                ('events_json', models.TextField(default='[]')),
                ('throws', models.JSONField(blank=True, default=list)),
                ('typed_dice', models.BooleanField(default=False)),
                ('override', models.CharField(blank=True, max_length=300)),
                ('waived', models.JSONField(blank=True, default=list, help_text='The rules that were overridden.')),
                ('chapter', models.TextField(blank=True)),
                ('sentences', models.JSONField(blank=True, default=list)),
                ('state_json', models.TextField(blank=True, help_text='Kept now and then, to shorten a replay.')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='games.game')),
            ],
            options={
                'verbose_name_plural': 'entries',
                'ordering': ['number'],
                'indexes': [models.Index(fields=['game', 'step'], name='games_entry_game_id_58d268_idx')],
                'constraints': [models.UniqueConstraint(fields=('game', 'number'), name='one_entry_a_number'), models.UniqueConstraint(condition=models.Q(('key', ''), _negated=True), fields=('game', 'key'), name='one_entry_a_tap')],
            },
        ),
        migrations.CreateModel(
            name='ListedUnit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=80)),
                ('count', models.PositiveSmallIntegerField()),
                ('type', models.CharField(choices=[('Bd', 'Bd'), ('Sp', 'Sp'), ('Pk', 'Pk'), ('Wb', 'Wb'), ('Ax', 'Ax'), ('Hd', 'Hd'), ('Bw', 'Bw'), ('Ps', 'Ps'), ('Kn', 'Kn'), ('Cv', 'Cv'), ('LH', 'LH'), ('Cm', 'Cm'), ('El', 'El'), ('Exp', 'Exp'), ('Art', 'Art'), ('WWg', 'WWg'), ('Bge', 'Bge'), ('TF', 'TF')], max_length=3)),
                ('grade', models.CharField(choices=[('S', 'S'), ('O', 'O'), ('I', 'I'), ('F', 'F'), ('X', 'X')], max_length=1)),
                ('drill', models.CharField(choices=[('Reg', 'Reg'), ('Irr', 'Irr')], max_length=3)),
                ('field_type', models.CharField(blank=True, choices=[('LI', 'LI'), ('MI', 'MI'), ('HI', 'HI'), ('Bowmen', 'Bowmen'), ('LC', 'LC'), ('MC', 'MC'), ('HC', 'HC'), ('Cataphracts', 'Cataphracts'), ('Chariots', 'Chariots')], max_length=12)),
                ('field_grade', models.CharField(choices=[('A', 'A'), ('B', 'B'), ('C', 'C'), ('D', 'D')], max_length=1)),
                ('role', models.CharField(blank=True, choices=[('cinc', 'cinc'), ('sub', 'sub'), ('ally', 'ally')], max_length=4)),
                ('command', models.PositiveSmallIntegerField()),
                ('traits', models.JSONField(blank=True, default=list)),
                ('price', models.DecimalField(decimal_places=2, max_digits=5)),
                ('army_list', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rows', to='games.armylist')),
            ],
            options={
                'ordering': ['position'],
                'constraints': [models.UniqueConstraint(fields=('army_list', 'position'), name='one_unit_a_position'), models.UniqueConstraint(condition=models.Q(('role', ''), _negated=True), fields=('army_list', 'command'), name='one_general_a_command'), models.CheckConstraint(condition=models.Q(('count__gte', 1), ('price__gte', 0)), name='listed_unit_is_something')],
            },
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('guest', models.CharField(blank=True, max_length=60)),
                ('party', models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('at', models.DateTimeField()),
                ('number', models.PositiveIntegerField()),
                ('source', models.CharField(choices=[('logged', 'Logged at the table'), ('reported', 'Reported by the players'), ('computed', 'Played by the computer'), ('ruled', 'Decided by a ruling')], max_length=10)),
                ('outcome_json', models.TextField()),
                ('throws', models.JSONField(blank=True, default=list)),
                ('typed_dice', models.BooleanField(default=False)),
                ('reason', models.TextField(blank=True)),
                ('withdrawn', models.BooleanField(default=False)),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='games.game')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['number'],
                'constraints': [models.UniqueConstraint(fields=('game', 'number'), name='one_report_a_number')],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('host', 'Host'), ('player', 'Player'), ('referee', 'Referee')], max_length=10)),
                ('party', models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10)),
                ('guest', models.CharField(blank=True, max_length=60)),
                ('key', models.CharField(blank=True, db_index=True, max_length=40)),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='games.game')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='game_seats', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
                'constraints': [models.CheckConstraint(condition=models.Q(('party', ''), ('role', 'player'), _negated=True), name='a_player_has_a_party')],
            },
        ),
    ]
