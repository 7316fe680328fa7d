"""Lay labelled pictures out in a grid. The prop sheet and the room sheet both use it."""

from PIL import Image, ImageDraw, ImageFont

GAP, LABEL = 16, 30


def save_sheet(pictures: dict[str, Image.Image], columns: int, ground: str, path: str) -> None:
    width = max(picture.width for picture in pictures.values()) + GAP
    height = max(picture.height for picture in pictures.values()) + GAP + LABEL
    sheet = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height), ground)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(18)
    for number, (name, picture) in enumerate(pictures.items()):
        row, column = divmod(number, columns)
        x, y = column * width + width // 2, (row + 1) * height - LABEL
        sheet.paste(picture, (x - picture.width // 2, y - picture.height), picture)
        pen.text((x, y + LABEL // 2), name, "white", font, "mm")
    # Covering the range of colours, not the commonest ones, keeps small bright details.
    small = sheet.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(path, optimize=True)
