"""The results page of a five-puzzle assignment, at 30 and at 300 pupils, beside the home page."""

import statistics
import tempfile

from classroom import browser_of, new_class, open_new_hall, sit
from serving import millis_of


def measure(client, path):
    from django.db import connection

    queries = []
    with connection.execute_wrapper(lambda run, *given: queries.append(given) or run(*given)):
        assert client.get(path).status_code == 200
    return statistics.median(millis_of(lambda: client.get(path)) for _ in range(15)), len(queries)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        open_new_hall(folder)
        for size in (30, 300):
            teacher, assignment, pupils = new_class(size)
            sit(assignment, pupils)
            client, results = browser_of(teacher), f"/classes/assignment/{assignment.token}/"
            pages = {
                "home page": "/",
                "results": results,
                "projector": f"/classes/class/{assignment.klass.token}/live/",
                "workbook": f"{results}results.xlsx",
            }
            for name, path in pages.items():
                millis, queries = measure(client, path)
                print(f"{size} pupils, {name}: {millis:.0f} ms, {queries} queries")
