from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0002_fair_deadlines'),
    ]

    operations = [
        migrations.AddField(
            model_name='engagement',
            name='seen_reports',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='engagement',
            name='seen_request',
            field=models.CharField(blank=True, choices=[('attacker', 'attacker'), ('defender', 'defender')], max_length=10),
        ),
    ]
