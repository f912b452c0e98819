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
                ('key', models.CharField(blank=True, max_length=100)),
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
