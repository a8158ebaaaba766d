/* The baseline for algeble_solver.py: tries every text that the marks allow place by place.
 * Usage: PROGRAM LENGTH ENTRY TARGET MARKS. Prints how many secrets and results fit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { long total, term, divisor; } Value; /* (total + term) / divisor */

static int length, sizes[10];
static const char *entry, *marks;
static char text[11], digits[10][11], signs[10][5];
static long found[1000];

static int gets_the_marks(void) {
    signed char unmatched[128] = {0};
    for (int at = 0; at < length; at++) unmatched[(int)text[at]] += text[at] != entry[at];
    for (int at = 0; at < length; at++)
        if (marks[at] != 'O' && (unmatched[(int)entry[at]]-- > 0) != (marks[at] == '#')) return 0;
    return 1;
}

static inline Value after(Value v, char sign, long n) {
    if (sign == '*') return (Value){v.total, v.term * n, v.divisor};
    if (sign == '/') return (Value){v.total * n, v.term, v.divisor * n};
    return (Value){v.total + v.term, (sign == '-' ? -n : n) * v.divisor, v.divisor};
}

static void spell(int at, Value before, char sign, long number) {
    for (int k = 0; k < sizes[at]; k++) {
        long n = 10 * number + (text[at] = digits[at][k]) - '0';
        if (at + 1 < length && n && n < 1000) spell(at + 1, before, sign, n);
        if (n < (sign == '*' || sign == '/' ? 2 : at > 0)) continue;
        Value v = after(before, sign, n);
        long top = v.total + v.term;
        if (at + 2 < length) {
            for (char *next = signs[at + 1]; (text[at + 1] = *next); next++)
                if (n > 1 || *next == '-' || (n == 1 && *next == '+')) spell(at + 2, v, *next, 0);
        } else if (at + 1 == length && top >= 100 * v.divisor && top <= 999 * v.divisor) {
            if (top % v.divisor == 0) found[top / v.divisor] += gets_the_marks();
        }
    }
}

static int may_stand(char c, int at) {
    if (marks[at] == 'O' || entry[at] == c) return marks[at] == 'O' && entry[at] == c;
    for (int k = 0; k < length; k++)
        if (entry[k] == c && marks[k] != 'X') return 1;
    return !strchr(entry, c);
}

int main(int count, char **arguments) {
    if (count != 5) return 2;
    length = atoi(arguments[1]), entry = arguments[2], marks = arguments[4];
    for (int at = 0; at < length; at++) {
        for (char c = '0'; c <= '9'; c++)
            if (may_stand(c, at)) digits[at][sizes[at]++] = c;
        for (const char *c = "+-*/"; *c; c++)
            if (may_stand(*c, at)) strncat(signs[at], c, 1);
    }
    spell(0, (Value){0, 0, 1}, '+', 0);
    long secrets = 0, results = 0;
    for (int result = 100; result < 1000; result++) {
        char own[4], *same;
        int shared = 0;
        sprintf(own, "%d", result);
        for (const char *c = arguments[3]; *c; c++)
            if ((same = strchr(own, *c))) *same = ' ', shared++;
        if (shared < 2) secrets += found[result], results += found[result] > 0;
    }
    printf("%ld %ld\n", secrets, results);
}
