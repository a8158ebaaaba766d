"""Bar charts for the docs, as SVG."""

from html import escape
from pathlib import Path

IMAGES = Path(__file__).parents[1] / "docs" / "images"
COLOURS = ("#6335d4", "#c9a14a")


def panel(x, y, width, height, title, labels, series):
    """Bars of shares, side by side for each series. With no labels, the bars go unnamed."""
    top = max(max(shares) for shares in series)
    step = width / len(series[0])
    bar = step * 0.8 / len(series)
    floor = y + 24 + height
    parts = [
        f'<text x="{x}" y="{y + 12}" font-weight="bold">{escape(title)}</text>',
        f'<path d="M{x} {y + 24}h{width}M{x} {floor}h{width}" stroke="#bbb"/>',
        f'<text x="{x - 4}" y="{y + 28}" text-anchor="end">{top:.0%}</text>',
        f'<text x="{x - 4}" y="{floor + 4}" text-anchor="end">0</text>',
    ]
    for index, shares in enumerate(series):
        path = "".join(
            f"M{x + place * step + index * bar:.1f} {floor}v{-height * share / top:.1f}"
            f"h{bar:.1f}V{floor}"
            for place, share in enumerate(shares)
        )
        parts.append(f'<path d="{path}" fill="{COLOURS[index]}"/>')
    for place, label in enumerate(labels):
        at = f'x="{x + (place + 0.4) * step:.1f}" y="{floor + 14}"'
        parts.append(f'<text {at} text-anchor="middle">{escape(str(label))}</text>')
    return "\n".join(parts)


def save(name, width, height, legend, panels):
    keys = [
        f'<rect x="{44 + 220 * index}" y="10" width="12" height="12" fill="{COLOURS[index]}"/>'
        f'<text x="{62 + 220 * index}" y="21">{escape(words)}</text>'
        for index, words in enumerate(legend)
    ]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="#fff"/>'
    )
    (IMAGES / name).write_text("\n".join([opening, *keys, *panels, "</svg>\n"]))
