"""An antibody's state at a glance. The words carry the meaning, and the colour only helps."""

from dsafit.components.patient.wording import COURSES, RISING
from dsafit.models import Course, History

_COLOURS = {Course.RISE_TO_SUSTAINED: "orange", Course.SUSTAINED: "orange", Course.TOO_EARLY: "gray"}


def course_badges(history: History) -> str:
    course = f":{_COLOURS.get(history.course, 'blue')}-badge[{COURSES[history.course]}]"
    return f":red-badge[{RISING}] {course}" if history.rise else course
