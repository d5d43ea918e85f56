"""Draws ratios as SVG: a panel for each CPU, a bar for the first comparison, marks for the rest."""
import itertools
import math
from html import escape

from bench.tables import MEAN, Comparison, Ratios

LEFT, PANEL, GAP, TOP, ROW = 160, 360, 40, 78, 24
STEP = 5  # Percent between grid lines.
FARTHEST = 20  # Percent. What lies beyond stands at the edge, with its figure.
BAR_COLOUR = "#0072b2"
MARKS = [("#555555", "×"), ("#d55e00", "◆"), ("#009e73", "●")]


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def middle_of(row: int) -> float:
    return TOP + ROW * (row + 0.5)


class Panel:
    def __init__(self, left: int, columns: dict[Comparison, Ratios], reach: int) -> None:
        self.left, self.columns, self.reach = left, columns, reach
        self.bars = next(iter(columns.values()))

    def x(self, percent: float) -> float:
        return self.left + PANEL * (max(-1, min(1, percent / self.reach)) + 1) / 2

    def grid(self) -> list[str]:
        bottom, shapes = TOP + ROW * len(self.bars), []
        for percent in range(-self.reach, self.reach + 1, STEP):
            colour = "#dddddd" if percent else "#222222"
            shapes.append(f'<path d="M{self.x(percent):.1f} {TOP}V{bottom}" stroke="{colour}"/>')
            shapes.append(text(self.x(percent), bottom + 16, f"{percent:+}%" if percent else "0"))
        return shapes

    def series(self, ratios: Ratios, colour: str, mark: str) -> list[str]:
        shapes = []
        for name, ratio in ratios.items():
            percent, y = 100 * (ratio - 1), middle_of(list(self.bars).index(name))
            if not mark:
                outline = f"M{self.x(0):.1f} {y - 8}H{self.x(percent):.1f}v16H{self.x(0):.1f}z"
                shapes.append(f'<path d="{outline}" fill="{colour}" fill-opacity=".55"/>')
                continue
            shapes.append(text(self.x(percent), y + 4, mark, more=f'fill="{colour}"'))
            if abs(percent) > self.reach:
                inside, anchor = (-8, "end") if percent > 0 else (8, "start")
                style = f'fill="{colour}" font-size="10"'
                shapes.append(
                    text(self.x(percent) + inside, y + 4, f"{percent:+.0f}%", anchor, style)
                )
        return shapes

    def draw(self) -> list[str]:
        cpu = next(iter(self.columns)).side.cpu.name
        shapes = [text(self.x(0), TOP - 32, cpu, more='font-weight="bold"'), *self.grid()]
        styles = itertools.chain([(BAR_COLOUR, "")], itertools.cycle(MARKS))
        for n, ((comparison, ratios), (colour, mark)) in enumerate(
            zip(self.columns.items(), styles)
        ):
            x = self.left + PANEL * (n + 0.5) / len(self.columns)
            key = f"{mark or '■'} {comparison.label}"
            shapes += [text(x, TOP - 12, key, more=f'fill="{colour}"')]
            shapes += self.series(ratios, colour, mark)
        return shapes


def chart(title: str, columns: dict[Comparison, Ratios]) -> str:
    widest = max(abs(ratio - 1) for ratios in columns.values() for ratio in ratios.values())
    reach = min(FARTHEST, STEP * max(1, math.ceil(100 * widest / STEP)))
    names = list(next(iter(columns.values())))
    shapes, left = [], LEFT
    for row, name in enumerate(names):
        weight = 'font-weight="bold"' if name == MEAN else ""
        shapes.append(text(LEFT - 12, middle_of(row) + 4, name, "end", weight))
    for _, panel in itertools.groupby(columns.items(), lambda column: column[0].side.cpu):
        shapes += Panel(left, dict(panel), reach).draw()
        left += PANEL + GAP
    height = TOP + ROW * len(names) + 28
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left} {height}" width="{left}"'
            ' font-family="sans-serif" font-size="12" role="img">',
            f"<title>{escape(title)}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            text(left / 2, 20, title, more='font-size="14"'),
            *shapes,
            "</svg>\n",
        ]
    )
