from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "gallery.training"

    def ready(self) -> None:
        from gallery.play.referee import ended
        from gallery.players.identity import merging
        from gallery.training.answering import merge_training
        from gallery.training.first_tries import rate_first_try

        ended.connect(rate_first_try)
        merging.connect(merge_training)
