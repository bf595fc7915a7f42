"""A lab's HTML. It shows the starting frame by itself, and static/player.js makes it move."""

from html import escape

import ipywidgets as widgets

from samefit.course.site.frames import Film, label
from samefit.display import Lab


def html(name: str, lab: Lab, film: Film) -> str:
    """The block for a page in notebooks/, given a lab that is at its starting settings."""
    home, start = f"../labs/{name}/", film["start"]
    controls = "".join(_control(lab, film, index) for index in range(len(film["controls"])))
    buttons = "".join(f"<button>{escape(text)}</button>" for text in film["presets"])
    sound = f'<audio controls preload="none" src="{home}{start.get("sound")}"></audio>'
    held = "".join(
        f"<p>Held fixed here, and free in the notebook: {escape(control.description)} = "
        f"{escape(label(control))}</p>"
        for key, control in lab.controls.items()
        if key not in film["controls"]
    )
    width, height = map(round, lab.figure.bbox.size)
    return (
        f'<div class="lab" id="lab-{name}" data-home="{home}">'
        f'<p class="lab-question">{escape(lab.question)}</p>'
        f'<fieldset disabled><div class="lab-controls">{controls}</div>{buttons}</fieldset>'
        f'<div class="lab-figure"><img loading="lazy" width="{width}" height="{height}" '
        f'src="{home}{start["picture"]}" alt="{escape(lab.alt)}"></div>'
        '<label class="lab-zoom"><input type="checkbox"> Enlarge the figure</label>'
        f'<div class="lab-readout" aria-live="polite">{start["readout"]}</div>'
        f'{sound if "sound" in start else ""}<div class="lab-held">{held}</div></div>'
    )


def _control(lab: Lab, film: Film, index: int) -> str:
    key, count = list(film["controls"].items())[index]
    control, at = lab.controls[key], film["start"]["at"][index]
    if isinstance(control, widgets.Dropdown):
        names = {frame["at"][index]: frame["labels"][index] for frame in film["frames"]}
        options = "".join(
            f'<option value="{stop}"{" selected" * (stop == at)}>{escape(text)}</option>'
            for stop, text in sorted(names.items())
        )
        field = f'<select name="{key}" autocomplete="off">{options}</select>'
    else:
        field = (
            f'<input type="range" name="{key}" max="{count - 1}" value="{at}" autocomplete="off">'
            f"<output>{escape(label(control))}</output>"
        )
    return f"<label><span>{escape(control.description)}</span>{field}</label>"
