"""A portrait is decoded and drawn afresh, so that nothing of the upload is kept but its pixels."""

from io import BytesIO
from typing import IO
from uuid import UUID

from django.db import transaction
from PIL import Image, ImageOps, UnidentifiedImageError

from charmanager.accounts.models import User
from charmanager.characters.access import own_character
from charmanager.characters.models import Character, Portrait
from charmanager.operations.once import digest
from rules.errors import Refused

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MAX_UPLOAD_MEGABYTES = 12
MAX_MEGAPIXELS = 16
"""As decoded. A JPEG is decoded at up to an eighth of its width, so any camera's will do."""
LONGEST_SIDE = 512


def reencode(upload: IO[bytes]) -> bytes:
    too_large = Refused(f"That picture has more than {MAX_MEGAPIXELS} megapixels. Save a smaller copy.")
    try:
        with Image.open(upload, formats=FORMATS) as picture:
            if not picture.info.get("progressive"):  # That kind is held whole in memory, at any scale.
                picture.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            upright = ImageOps.exif_transpose(picture)
            if upright.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white.
                upright = upright.point(lambda shade: shade / 256)
            drawn = upright.convert("RGBA")
    except Refused:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except UnidentifiedImageError:
        raise Refused("That is not a JPEG, PNG, WebP or GIF picture. Save it as one of those.") from None
    except Exception:  # Pillow's readers raise many kinds on a damaged file.
        raise Refused("That picture is damaged or cut short, and could not be read.") from None
    drawn.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    encoded = BytesIO()
    Image.frombytes("RGBA", drawn.size, drawn.tobytes()).save(encoded, "WEBP", quality=80)
    return encoded.getvalue()


@transaction.atomic
def set_portrait(player: User, character_id: UUID, image: bytes) -> Character:
    character = own_character(player, character_id, lock=True)
    Portrait.objects.update_or_create(character=character, defaults={"image": image})
    return _show(character, image)


@transaction.atomic
def show_portrait(player: User, character_id: UUID, shown: bool) -> Character:
    """Removing only hides it, so that it can be brought back until another takes its place."""
    character = own_character(player, character_id, lock=True)
    portrait = Portrait.objects.filter(character=character).first() if shown else None
    return _show(character, bytes(portrait.image) if portrait else None)


def _show(character: Character, image: bytes | None) -> Character:
    character.portrait_digest = digest(image)[:16] if image else ""
    character.save(update_fields=["portrait_digest"])
    return character
