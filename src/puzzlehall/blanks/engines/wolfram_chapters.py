"""The allow-list for Wolfram Language: Mathics3's chapters of pure symbols, by category."""

CHAPTERS = {
    "Algebra": "numbers.algebra",
    "Arithmetic": "arithfns arithmetic numeric",
    "Calculus": "numbers.calculus numbers.diffeqns optimization recurrence",
    "Colours and graphics": "colors drawing graphics",
    "Definitions": "assignments attributes scoping options atomic.symbols",
    "Digits and constants": "atomic.numbers numbers.constants numbers.integer",
    "Expressions": "atomic.atomic evaluation exp_structure forms.data forms.print layout",
    "Functional programming": "functional",
    "Lists": "list sparse",
    "Logic and control": "testing_expressions procedural messages",
    "Number theory": "intfns numbers.numbertheory",
    "Patterns and rules": "patterns",
    "Science and units": "physchemdata quantities quantum_mechanics",
    "Special functions": "specialfns",
    "Statistics and chance": "statistics distance numbers.randomnumbers",
    "Strings": "atomic.strings string",
    "Trigonometry and logs": "numbers.exp numbers.hyperbolic numbers.trig",
    "Vectors and matrices": "matrices numbers.linalg tensors vectors",
}

# Within those chapters, these turn strings into code, look at the session, or change it for good.
IMPURE = frozenset(
    """
    ToExpression Symbol InterpretedBox SyntaxQ LoadModule Names Information Definition Context
    Contexts Begin BeginPackage End EndPackage Unique Remove SetOptions Unprotect Pause Interrupt
    Abort Message On Off ByteCount Hash DominantColors ColorNegate
    """.split()  # noqa: SIM905
)

_CATEGORIES = {each: name for name, chapters in CHAPTERS.items() for each in chapters.split()}


def category_of(module: str, name: str) -> str | None:
    """Returns the category of a symbol from this module, or None if it is not allowed."""
    chapter = module.removeprefix("mathics.builtin.")
    if name in IMPURE or name.startswith("$"):
        return None
    return _CATEGORIES.get(chapter) or _CATEGORIES.get(chapter.partition(".")[0])
