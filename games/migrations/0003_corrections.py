from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0002_opening'),
    ]

    operations = [
        migrations.AlterField(
            model_name='entry',
            name='kind',
            field=models.CharField(choices=[('played', 'Played'), ('correction', 'Correction'), ('computed', 'Computed'), ('undo', 'Undo')], max_length=10),
        ),
    ]
