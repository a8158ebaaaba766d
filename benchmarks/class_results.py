"""The results page of a five-puzzle assignment, at 30 and at 300 pupils, beside the home page."""

from classroom import new_class, new_hall, sit, time_pages

if __name__ == "__main__":
    with new_hall():
        for size in (30, 300):
            teacher, assignment, pupils = new_class(size)
            sit(assignment, pupils)
            results = f"/classes/assignment/{assignment.token}/"
            pages = {
                "home page": "/",
                "results": results,
                "projector": f"/classes/class/{assignment.klass.token}/live/",
                "workbook": f"{results}results.xlsx",
            }
            time_pages(teacher, f"{size} pupils", pages)
