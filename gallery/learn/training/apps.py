from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "gallery.learn.training"

    def ready(self) -> None:
        from gallery.learn.training.answering import merge_training
        from gallery.learn.training.first_tries import rate_asking, rate_first_try
        from gallery.play.help import helping
        from gallery.play.referee import ended
        from gallery.players.identity import merging

        ended.connect(rate_first_try)
        helping.connect(rate_asking)
        merging.connect(merge_training)
