"""Makes a plain JPEG of whatever picture is sent, with nothing of the file left but its pixels."""

from io import BytesIO
from threading import Lock

from tablescribe.domain.errors import Malformed, TooLarge

MAX_UPLOAD_BYTES = 20_000_000
MAX_PIXELS = 65_000_000
"""A "64-megapixel" phone saves 9,248 by 6,936."""
LONGEST_SIDE = 1_600
QUALITY = 80
FORMATS = ("JPEG", "PNG", "WEBP")
# The largest picture takes some 260 MB to decode.
_one_at_a_time = Lock()


def developed(upload: bytes) -> bytes:
    # Imported late: it would slow every command that has no use for it.
    from PIL import ExifTags, Image, ImageOps

    if len(upload) > MAX_UPLOAD_BYTES:
        raise too_many_bytes()
    try:
        with _one_at_a_time, Image.open(BytesIO(upload), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
            pixels = (image.point(lambda grey: grey / 256) if image.mode == "I;16" else image).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        text = f"A photograph has at most {MAX_PIXELS // 1_000_000} million pixels. Send a smaller one."
        raise TooLarge("photograph.too-many-pixels", text) from None
    except (OSError, SyntaxError, ValueError):
        text = "This is not a whole JPEG, PNG or WebP picture. Save it as one of those, and send it again."
        raise Malformed("photograph.unreadable", text) from None
    # A new image has no place, time, camera, comment or colour profile to pass on.
    plain, jpeg = Image.new("RGB", pixels.size, "white"), BytesIO()
    plain.paste(pixels, mask=pixels)
    # Turning the original would write its tags again, and some cameras give those the wrong types.
    plain.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(plain).save(jpeg, "JPEG", quality=QUALITY)
    return jpeg.getvalue()


def too_many_bytes() -> TooLarge:
    text = f"A photograph is at most {MAX_UPLOAD_BYTES // 1_000_000} MB. Send a smaller one."
    return TooLarge("photograph.too-large", text)
