from django.urls import URLPattern, URLResolver, include, path

from charmanager.characters.views import builder, details, history, offline, play, portrait, roster, sheet, start

_one_character = [
    path("", sheet.own_sheet, name="sheet"),
    path("build/", builder.builder, name="build"),
    path("play/", play.play, name="play"),
    path("play/rolls.json", offline.prepared_rolls, name="prepared-rolls"),
    path("play/notes/", offline.save_notes, name="notes"),
    path("details/", details.save_detail, name="details"),
    path("history/", history.history, name="history"),
    path("history/<int:number>/", history.revision, name="revision"),
    path("share/", sheet.share, name="share"),
    path("portrait/", portrait.change_portrait, name="change-portrait"),
    path("portrait.webp", portrait.own_portrait, name="portrait"),
    path("copy/", roster.copy, name="copy"),
    path("delete/", roster.delete, name="delete"),
    path("undelete/", roster.undelete, name="undelete"),
]
_characters: list[URLPattern | URLResolver] = [
    path("", roster.roster, name="list"),
    path("new/", start.start, name="start"),
    path("<uuid:character_id>/", include(_one_character)),
]

urlpatterns = [
    path("", start.home, name="home"),
    path("characters/", include((_characters, "characters"))),
    path("s/<slug:token>/", sheet.shared_sheet, name="shared"),
    path("s/<slug:token>/card.png", sheet.shared_card, name="shared-card"),
    path("s/<slug:token>/portrait.webp", sheet.shared_portrait, name="shared-portrait"),
    path("s/<slug:token>/copy/", sheet.copy_shared, name="shared-copy"),
]
