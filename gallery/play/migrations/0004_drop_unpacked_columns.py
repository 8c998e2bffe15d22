from django.db import migrations

from gallery.play.packing import PackedJSONField


class Migration(migrations.Migration):
    dependencies = [("play", "0003_pack_attempts")]

    operations = [
        migrations.RemoveField("attempt", "log"),
        migrations.RemoveField("attempt", "record"),
        migrations.RemoveField("attempt", "review"),
        migrations.RenameField("attempt", "packed_record", "record"),
        migrations.RenameField("attempt", "packed_review", "review"),
        migrations.AlterField("attempt", "record", PackedJSONField()),
        migrations.AlterField("attempt", "review", PackedJSONField(blank=True, default=dict)),
    ]
