from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("progress", "0005_mark_helped")]
    operations = [migrations.RemoveField("solve", name) for name in ("hints", "walkthrough")]
