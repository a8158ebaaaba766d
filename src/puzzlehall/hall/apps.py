from django.apps import AppConfig
from django.utils import translation

from puzzlehall import i18n


class HallConfig(AppConfig):
    name = "puzzlehall.hall"

    def ready(self) -> None:
        i18n.follow(lambda: translation.to_locale(translation.get_language() or ""))
