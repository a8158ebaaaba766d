from puzzlehall.rules import JsonGame
from puzzlehall.web.rooms import GameRoom, Summary
from tests.hilo.rules import HiLo, Settings, View


class HiLoRoom(GameRoom[Settings, View]):
    name = "hilo"
    title = "Higher or lower"
    tagline = "Find a number in seven guesses."
    accent = "teal"
    versions = (JsonGame(HiLo()),)
    default_settings = Settings()

    def summarise(self, view):
        return Summary("1 to 100", f"{len(view.clues)} misses")


plugin = HiLoRoom()
