"""Pictures as a phone or a program would send them."""

import struct
from io import BytesIO

from PIL import ExifTags, Image, TiffTags

PLACE = "Zanzibar"
TURNED_CLOCKWISE = 6


def picture(colour="red", size=(64, 48), kind="JPEG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def from_a_phone(colour="red", size=(4000, 3000)):
    """It lies on its side, and says where it was taken in every way that a JPEG can."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = TURNED_CLOCKWISE, PLACE
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: PLACE.encode()}
    tags = {"exif": exif, "comment": PLACE, "xmp": PLACE.encode(), "icc_profile": PLACE.encode()}
    return picture(colour, size, **tags) + PLACE.encode()


def turned_with(tag, kind, value):
    """Exif data for a picture on its side, with one more tag of any type, right or wrong."""
    tags = [(ExifTags.Base.Orientation, TiffTags.SHORT, bytes([TURNED_CLOCKWISE])), (tag, kind, value)]
    rows = b"".join(struct.pack("<HHI4s", tag, kind, 1, value) for tag, kind, value in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + rows + bytes(4)


def opened(data):
    return Image.open(BytesIO(data))


def attach(record, by, data=None, query="", **headers):
    return record.call("post", f"/photographs?{query}", by, data=data or picture(), headers=headers)
