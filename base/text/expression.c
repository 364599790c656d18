#include "base/text/expression.h"

#include "base/bits.h"
#include "base/text/nearest.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH_LIMIT = 64, NAME_SIZE = 128 };

typedef struct {
    const char *at, *text;
    const IniEntry *entry;
    const Variables *variables;
    Error *error;
    int depth;
    bool is_real;            // else `/` drops the remainder, and every number must be whole
    bool has_fraction;       // a number with a decimal point or a fraction has been met
    bool has_lost_remainder; // in an integer division, here or in a variable
} Parser;

// Exact for every 64-bit integer, and for every double.
typedef long double Number;

static const struct {
    const char *name;
    int64_t factor;
} UNITS[] = {{"B", 1},           {"k", 1000},        {"K", 1000},        {"M", 1000000},    {"G", 1000000000},
             {"KiB", 1LL << 10}, {"MiB", 1LL << 20}, {"GiB", 1LL << 30}, {"TiB", 1LL << 40}};

static const struct {
    const char *sign;
    int precedence;
} OPERATORS[] = {{"<<", 1}, {">>", 1}, {"+", 2}, {"-", 2}, {"*", 3}, {"/", 3}, {"%", 3}};

enum { UNARY_PRECEDENCE = 4 };

static bool refuse(const Parser *p, const char *why) {
    return BAD_INPUT(p->error, p->entry->origin, "%s: '%.200s' %s", p->entry->key, p->text, why);
}

static void skip_spaces(Parser *p) {
    p->at += strspn(p->at, " \t");
}

static void take_name(Parser *p, char name[NAME_SIZE]) {
    int length = 0;
    while (isalnum((unsigned char)p->at[length]) || p->at[length] == '_')
        length++;
    snprintf(name, NAME_SIZE, "%.*s", length, p->at);
    p->at += length;
}

// 0 for a name that is no unit.
static int64_t factor_of(const char *name) {
    for (int i = 0; i < COUNT_OF(UNITS); i++)
        if ((strlen(name) > 1 ? strcasecmp : strcmp)(name, UNITS[i].name) == 0)
            return UNITS[i].factor;
    return 0;
}

static bool parse_unit(Parser *p, int64_t *factor) {
    *factor = 1;
    skip_spaces(p);
    if (!isalpha((unsigned char)*p->at))
        return true;
    char name[NAME_SIZE];
    take_name(p, name);
    if (p->is_real && strcasecmp(name, "f") == 0) // C's suffix
        return true;
    *factor = factor_of(name);
    return *factor ||
           refuse(p, "has an unknown unit; k, M and G count in thousands, and KiB, MiB and GiB in 1024s");
}

// 0.1 has no exact binary form, yet 0.1k is whole.
static bool is_whole(Number number) {
    return fabsl(number - roundl(number)) <= fabsl(number) * 1e-18L;
}

static bool make_integer(const Parser *p, Number *number) {
    if (!(fabsl(*number) < 0x1p63L))
        return refuse(p, "is too large");
    if (!is_whole(*number))
        return refuse(p, "is not a whole number");
    *number = roundl(*number);
    return true;
}

static bool parse_number(Parser *p, Number *value) {
    const char *start = p->at;
    char *end;
    Number exact = strtold(start, &end);
    p->at = end;
    int64_t factor;
    if (!parse_unit(p, &factor))
        return false;
    *value = exact * (Number)factor;
    p->has_fraction |= !is_whole(*value) || (factor == 1 && memchr(start, '.', (size_t)(end - start)));
    if (!p->is_real)
        return make_integer(p, value);
    *value = factor == 1 ? strtod(start, NULL) : (double)*value; // rounded once, as C does
    if (exact != 0 && *value == 0)
        return refuse(p, "is too small");
    return isfinite(*value) || refuse(p, "is too large");
}

static bool take_variable(Parser *p, Variable *variable, Number *value) {
    variable->is_read = true;
    *value = variable->is_real ? (Number)variable->real : (Number)variable->value;
    p->has_fraction |= variable->is_real;
    p->has_lost_remainder |= variable->has_lost_remainder;
    if (!p->is_real)
        return make_integer(p, value);
    return !variable->has_lost_remainder || variable->value ||
           BAD_INPUT(p->error, p->entry->origin,
                     "%s: '%s' is 0, as an integer division made it; give one of its numbers a decimal "
                     "point, as in 1.0 / n",
                     p->entry->key, variable->name);
}

static bool parse_name(Parser *p, Number *value) {
    char name[NAME_SIZE], *end;
    take_name(p, name);
    Nearest nearest = {.word = name};
    for (int i = 0; p->variables && i < p->variables->count; i++) {
        Variable *variable = &p->variables->items[i];
        if (strcasecmp(variable->name, name) == 0)
            return take_variable(p, variable, value);
        nearest_offer(&nearest, variable->name);
    }
    *value = strtod(name, &end); // inf or nan
    if (p->is_real && !*end)
        return true;
    return nearest.best ? UNKNOWN_NAME(&nearest, "variable", p->entry->origin, p->error)
                        : refuse(p, "is not a number");
}

static bool apply_to_integers(Parser *p, char sign, Number *number, int64_t right) {
    int64_t left = (int64_t)*number;
    bool overflow = false;
    if ((sign == '<' || sign == '>') && (right < 0 || right > 62))
        return refuse(p, "shifts by less than 0 or more than 62 bits");
    p->has_lost_remainder |= sign == '/' && left % right;
    switch (sign) {
    case '+': overflow = __builtin_add_overflow(left, right, &left); break;
    case '-': overflow = __builtin_sub_overflow(left, right, &left); break;
    case '*': overflow = __builtin_mul_overflow(left, right, &left); break;
    case '<': overflow = __builtin_mul_overflow(left, (int64_t)1 << right, &left); break;
    case '>': left >>= right; break;
    case '/': left /= right; break;
    default: left %= right; break;
    }
    *number = (Number)left;
    return (!overflow && left != INT64_MIN) || refuse(p, "is too large");
}

static bool apply_to_reals(const Parser *p, char sign, Number *number, double right) {
    double left = (double)*number;
    switch (sign) {
    case '+': *number = left + right; break;
    case '-': *number = left - right; break;
    case '*': *number = left * right; break;
    case '/': *number = left / right; break;
    default: *number = fmod(left, right); break;
    }
    if (!isfinite(left) || !isfinite(right))
        return true;
    if ((sign == '*' || sign == '/') && left != 0 && right != 0 && *number == 0)
        return refuse(p, "is too small");
    return isfinite(*number) || refuse(p, "is too large");
}

// Shifts are of whole numbers in either kind of arithmetic.
static bool apply(Parser *p, char sign, Number *left, Number right) {
    if ((sign == '/' || sign == '%') && right == 0)
        return refuse(p, "divides by zero");
    if (p->is_real && sign != '<' && sign != '>')
        return apply_to_reals(p, sign, left, (double)right);
    return make_integer(p, left) && make_integer(p, &right) &&
           apply_to_integers(p, sign, left, (int64_t)right);
}

static bool parse_operations(Parser *p, int least_precedence, Number *value);

static bool parse_operand(Parser *p, Number *value) {
    skip_spaces(p);
    char first = *p->at;
    if (isdigit((unsigned char)first) || (first == '.' && isdigit((unsigned char)p->at[1])))
        return parse_number(p, value);
    if (isalpha((unsigned char)first) || first == '_')
        return parse_name(p, value);
    if (!first || !strchr("(+-", first))
        return refuse(p, "lacks a number");

    p->at++;
    if (!parse_operations(p, first == '(' ? 0 : UNARY_PRECEDENCE, value))
        return false;
    if (first == '-')
        *value = -*value;
    return first != '(' || *p->at++ == ')' || refuse(p, "lacks a ')'");
}

static bool parse_operations(Parser *p, int least_precedence, Number *value) {
    if (++p->depth > DEPTH_LIMIT)
        return refuse(p, "nests too deeply");
    if (!parse_operand(p, value))
        return false;
    for (;;) {
        skip_spaces(p);
        int i = 0;
        while (i < COUNT_OF(OPERATORS) && !text_starts_with(p->at, OPERATORS[i].sign))
            i++;
        if (i == COUNT_OF(OPERATORS) || OPERATORS[i].precedence < least_precedence)
            break;
        p->at += strlen(OPERATORS[i].sign);
        Number right;
        if (!parse_operations(p, OPERATORS[i].precedence + 1, &right) ||
            !apply(p, OPERATORS[i].sign[0], value, right))
            return false;
    }
    p->depth--;
    return true;
}

static bool parse_whole_text(Parser *p, Number *value) {
    if (!parse_operations(p, 0, value))
        return false;
    if (*p->at == ',' && p->is_real)
        return refuse(p, "is not one number; write a point for decimals, and thousands with no separator");
    if (*p->at == ',' || isdigit((unsigned char)*p->at))
        return refuse(p, "is not one number; write 1000 or 1k, with no separator");
    return !*p->at || refuse(p, "is not a number or a sum, product or quotient of numbers");
}

static Parser parser_of(const char *text, const IniEntry *entry, const Variables *variables, bool is_real,
                        Error *error) {
    return (Parser){
        .at = text, .text = text, .entry = entry, .variables = variables, .error = error, .is_real = is_real};
}

bool expression_evaluate(const char *text, const IniEntry *entry, const Variables *variables, Range range,
                         int64_t *value, Error *error) {
    Parser p = parser_of(text, entry, variables, false, error);
    Number number;
    if (!parse_whole_text(&p, &number))
        return false;
    *value = (int64_t)number;
    if (*value < range.least || *value > range.most)
        return BAD_INPUT(error, entry->origin,
                         "%s: %" PRId64 " is out of range; it must be from %" PRId64 " to %" PRId64,
                         entry->key, *value, range.least, range.most);
    return true;
}

bool expression_of_key(const IniSection *section, const char *key, const Variables *variables, Range range,
                       int *value, Error *error) {
    const IniEntry *entry = ini_entry(section, key);
    int64_t wide = *value;
    if (entry && !expression_evaluate(entry->value, entry, variables, range, &wide, error))
        return false;
    *value = (int)wide;
    return true;
}

bool expression_real(const char *text, const IniEntry *entry, const Variables *variables, double *value,
                     Error *error) {
    Parser p = parser_of(text, entry, variables, true, error);
    Number number = 0;
    bool valid = parse_whole_text(&p, &number);
    *value = (double)number;
    return valid;
}

bool expression_variable(const IniEntry *entry, const Variables *variables, Variable *variable,
                         Error *error) {
    Parser p = parser_of(entry->value, entry, variables, false, error);
    Number number = 0;
    bool is_integer = parse_whole_text(&p, &number);
    *variable = (Variable){.name = entry->key, .is_real = p.has_fraction};
    if (variable->is_real)
        return expression_real(entry->value, entry, variables, &variable->real, error);
    variable->value = is_integer ? (int64_t)number : 0;
    variable->has_lost_remainder = p.has_lost_remainder;
    return is_integer;
}
