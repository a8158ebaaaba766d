"""The gradebook of 30 pupils, with 10 and with 100 pieces of work, beside the home page."""

from classroom import new_class, new_hall, time_pages, work_a_term

if __name__ == "__main__":
    with new_hall():
        for pieces in (10, 100):
            teacher, assignment, pupils = new_class(30)
            work_a_term(assignment.klass, pieces - 1)
            book = f"/gradebook/class/{assignment.klass.token}/"
            pages = {
                "home page": "/",
                "marks": book,
                "topics": f"{book}topics/",
                "one report": f"/gradebook/pupil/{pupils[0].pk}/",
                "all reports": f"{book}reports/",
                "workbook": f"{book}gradebook.xlsx",
            }
            time_pages(teacher, f"{pieces} pieces", pages)
