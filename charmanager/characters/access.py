"""Each call here both fetches and authorises. What the caller may not see is a 404, as if it did not exist."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from charmanager.accounts.models import User
from charmanager.characters.models import Character


def characters_of(player: User, *, deleted: bool = False) -> QuerySet[Character]:
    return Character.objects.filter(owner_id=player.pk, deleted__isnull=not deleted)


def own_character(player: User, character_id: UUID, *, lock: bool = False, even_deleted: bool = False) -> Character:
    """With `lock`, nobody else can change it until the transaction ends."""
    characters = Character.objects.filter(owner_id=player.pk) if even_deleted else characters_of(player)
    return get_object_or_404(characters.select_for_update() if lock else characters, pk=character_id)


def shared_character(token: str) -> Character:
    return get_object_or_404(Character.objects.defer("notes"), share_token=token, deleted=None)
