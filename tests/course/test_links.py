import re


def test_every_link_leads_somewhere(root):
    pages = [root / "README.md", *root.glob("docs/*.md"), *root.glob("lessons/**/*.md")]
    for page in pages:
        # A lesson is read as a notebook, so its links start from notebooks/.
        home = root / "notebooks" if page.parent.name == "lessons" else page.parent
        prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (home / target).exists(), f"{page.name}: {target}"


def test_each_lesson_links_to_the_next(root):
    lessons = sorted(root.glob("lessons/[0-9]*.md"))
    for lesson, following in zip(lessons, lessons[1:], strict=False):
        assert f"({following.stem}.ipynb)" in lesson.read_text(encoding="utf-8").splitlines()[-1]
