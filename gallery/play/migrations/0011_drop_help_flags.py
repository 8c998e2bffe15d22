from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0010_record_help")]
    operations = [
        migrations.RemoveField("attempt", name)
        for name in ("hints", "hints_seen", "walkthrough", "spoiled")
    ]
