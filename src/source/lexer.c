#include "lexer.h"

#include <stdlib.h>
#include <string.h>

/* No token looks further past the end than the padding. */
enum { PADDING = 16, MAX_LENGTH = INT32_MAX - PADDING, NO_BREAK_SPACE = 0xa0, SOME_LETTER = 0xaa };

static uint8_t byte_for(uint16_t unit)
{
    if (unit <= UINT8_MAX)
        return (uint8_t)unit;
    if (unit == 0x2028 || unit == 0x2029)
        return '\r';
    return unit == 0xfeff || g_unichar_type(unit) == G_UNICODE_SPACE_SEPARATOR ? ' ' : SOME_LETTER;
}

/* Most wide texts have only a few wide units, and the compiler does a block without one at once. */
static void narrow(uint8_t *restrict bytes, const uint16_t *restrict units, size_t length)
{
    enum { BLOCK = 32 };
    size_t at = 0;
    for (; length - at >= BLOCK; at += BLOCK) {
        uint16_t seen = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            seen |= units[at + i];
            bytes[at + i] = (uint8_t)units[at + i];
        }
        for (size_t i = 0; seen > UINT8_MAX && i < BLOCK; i++)
            bytes[at + i] = byte_for(units[at + i]);
    }
    for (; at < length; at++)
        bytes[at] = byte_for(units[at]);
}

bool lexer_open(lexer *self, source_text text, source_kind kind)
{
    *self = (lexer){.length = (uint32_t)text.length, .allows_html_comments = kind != SOURCE_MODULE};
    if (text.length > MAX_LENGTH || !(self->bytes = malloc(text.length + PADDING)))
        return false;
    if (text.is_wide)
        narrow(self->bytes, text.units, text.length);
    else
        memcpy(self->bytes, text.units, text.length);
    memset(self->bytes + text.length, 0, PADDING);
    return true;
}

void lexer_close(lexer *self)
{
    free(self->bytes);
}

/* ---- Names ---- */

static const bool is_in_name[UINT8_MAX + 1] = {
    ['$'] = 1,         ['_'] = 1,           ['0' ... '9'] = 1,   ['A' ... 'Z'] = 1,
    ['a' ... 'z'] = 1, [0x80 ... 0x9f] = 1, [0xa1 ... 0xff] = 1,
};

typedef struct {
    const char *text;
    uint8_t length, word;
} word_row;

#define WORD(text, word)                                                                           \
    {                                                                                              \
        text, sizeof(text) - 1, WORD_##word                                                        \
    }

enum { MOST_WORDS_BY_LETTER = 6, LONGEST_WORD = 10 };

static const word_row words_by_letter['z' - 'a' + 1][MOST_WORDS_BY_LETTER] = {
    ['a' - 'a'] = {WORD("as", AS), WORD("async", ASYNC), WORD("await", AWAIT)},
    ['b' - 'a'] = {WORD("break", JUMP)},
    ['c' - 'a'] = {WORD("const", CONST), WORD("case", CASE), WORD("catch", CATCH),
                   WORD("class", CLASS), WORD("continue", JUMP)},
    ['d' - 'a'] = {WORD("default", DEFAULT), WORD("delete", PREFIX), WORD("do", DO)},
    ['e' - 'a'] = {WORD("else", ELSE), WORD("eval", EVAL), WORD("export", EXPORT),
                   WORD("extends", EXTENDS)},
    ['f' - 'a'] = {WORD("function", FUNCTION), WORD("for", FOR), WORD("finally", FINALLY),
                   WORD("from", FROM)},
    ['g' - 'a'] = {WORD("get", GET)},
    ['i' - 'a'] = {WORD("if", IF), WORD("in", INFIX), WORD("instanceof", INFIX),
                   WORD("import", IMPORT)},
    ['l' - 'a'] = {WORD("let", LET)},
    ['n' - 'a'] = {WORD("new", NEW)},
    ['o' - 'a'] = {WORD("of", OF)},
    ['r' - 'a'] = {WORD("return", RETURN)},
    ['s' - 'a'] = {WORD("switch", SWITCH), WORD("static", STATIC), WORD("set", SET)},
    ['t' - 'a'] = {WORD("typeof", PREFIX), WORD("throw", THROW), WORD("try", TRY)},
    ['u' - 'a'] = {WORD("using", USING)},
    ['v' - 'a'] = {WORD("var", VAR), WORD("void", PREFIX)},
    ['w' - 'a'] = {WORD("while", WHILE), WORD("with", WITH)},
    ['y' - 'a'] = {WORD("yield", YIELD)},
};

static uint8_t word_of(const uint8_t *name, size_t length)
{
    if (length < 2 || length > LONGEST_WORD || name[0] < 'a' || name[0] > 'z')
        return WORD_NONE;
    for (const word_row *row = words_by_letter[name[0] - 'a']; row->length; row++)
        if (row->length == length && (uint8_t)row->text[1] == name[1] &&
            memcmp(row->text, name, length) == 0)
            return row->word;
    return WORD_NONE;
}

static const uint8_t *skip_name(const uint8_t *at, token *found)
{
    for (;;) {
        while (is_in_name[*at])
            at++;
        if (at[0] != '\\' || at[1] != 'u')
            return at;
        found->has_escape = true;
        at += 2;
        if (*at == '{') {
            for (at++; g_ascii_isxdigit(*at);)
                at++;
            at += *at == '}';
        }
    }
}

/* ---- Literals ---- */

/* An exponent's sign is left to be an operator, which changes no operand's extent. */
static const uint8_t *skip_number(const uint8_t *at)
{
    while (g_ascii_isdigit(*at) || *at == '_')
        at++;
    for (at += *at == '.'; is_in_name[*at];)
        at++;
    return at;
}

/* A carriage return may stand for a line separator, which a string can hold. */
static const uint8_t *skip_string(const uint8_t *at, const uint8_t *end)
{
    for (uint8_t quote = *at++; at < end && *at != '\n'; at++) {
        if (*at == quote)
            return at + 1;
        if (*at == '\\')
            at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
    }
    return NULL;
}

uint32_t lexer_regex_end(const lexer *self, uint32_t slash)
{
    const uint8_t *bytes = self->bytes;
    bool is_in_class = false;
    for (uint32_t at = slash + 1; at < self->length && bytes[at] != '\n'; at++) {
        if (bytes[at] == '/' && !is_in_class) {
            for (at++; is_in_name[bytes[at]];)
                at++;
            return at;
        }
        if (bytes[at] == '[' || bytes[at] == ']')
            is_in_class = bytes[at] == '[';
        at += bytes[at] == '\\';
    }
    return 0;
}

uint32_t lexer_template_part_end(const lexer *self, uint32_t start)
{
    const uint8_t *bytes = self->bytes;
    for (uint32_t at = start + 1; at < self->length; at++) {
        if (bytes[at] == '`')
            return at + 1;
        if (bytes[at] == '$' && bytes[at + 1] == '{')
            return at + 2;
        at += bytes[at] == '\\';
    }
    return 0;
}

/* ---- What lies between tokens ---- */

static const uint8_t *skip_line(const uint8_t *at, const uint8_t *end)
{
    do
        at += strcspn((const char *)at, "\n\r");
    while (*at == '\0' && at < end && ++at);
    return at;
}

/* NULL if it has no end. */
static const uint8_t *skip_block_comment(const uint8_t *at, const uint8_t *end, token *next)
{
    const uint8_t *slash = at + 2;
    do
        slash = slash < end ? memchr(slash + 1, '/', end - slash - 1) : NULL;
    while (slash && slash[-1] != '*');
    if (slash && !next->starts_line)
        next->starts_line = memchr(at, '\n', slash - at) || memchr(at, '\r', slash - at);
    return slash ? slash + 1 : NULL;
}

static bool begins_odd_comment(const lexer *self, const uint8_t *at, bool starts_line)
{
    if (at[0] == '#')
        return at == self->bytes && at[1] == '!';
    return self->allows_html_comments &&
           (memcmp(at, "<!--", 4) == 0 || (starts_line && memcmp(at, "-->", 3) == 0));
}

static const uint8_t *skip_gap(const lexer *self, const uint8_t *at, token *next)
{
    const uint8_t *end = self->bytes + self->length;
    for (bool is_first = at == self->bytes; at;) {
        while (*at == ' ')
            at++;
        if (is_in_name[*at])
            break;
        switch (*at) {
        case '\n':
        case '\r':
            next->starts_line = true;
            at++;
            break;
        case '\t':
        case '\v':
        case '\f':
        case NO_BREAK_SPACE:
            at++;
            break;
        case '/':
            if (at[1] != '/' && at[1] != '*')
                return at;
            at = at[1] == '/' ? skip_line(at, end) : skip_block_comment(at, end, next);
            break;
        case '#':
        case '<':
        case '-':
            if (!begins_odd_comment(self, at, is_first || next->starts_line))
                return at;
            at = skip_line(at, end);
            break;
        default:
            return at;
        }
    }
    return at;
}

/* ---- Tokens ---- */

static const uint8_t *take(const uint8_t *at, size_t length, token *found, uint8_t kind)
{
    found->kind = kind;
    return at + length;
}

/* An operator of this length, or the assignment that it begins. */
static const uint8_t *take_operator(const uint8_t *at, size_t length, token *found, uint8_t kind)
{
    return at[length] == '=' ? take(at, length + 1, found, TOKEN_UPDATE)
                             : take(at, length, found, kind);
}

static const uint8_t *skip_punctuator(const uint8_t *at, token *found)
{
    bool is_doubled = at[1] == at[0];
    switch (*at) {
    case '.':
        return is_doubled && at[2] == '.' ? take(at, 3, found, TOKEN_ELLIPSIS)
                                          : take(at, 1, found, '.');
    case '?':
        if (at[1] == '.' && !g_ascii_isdigit(at[2]))
            return take(at, 2, found, TOKEN_OPTIONAL_DOT);
        return is_doubled ? take_operator(at, 2, found, TOKEN_OPERATOR) : take(at, 1, found, '?');
    case '=':
    case '!':
        if (at[1] == '=')
            return take(at, 2 + (at[2] == '='), found, TOKEN_OPERATOR);
        if (at[0] == '=' && at[1] == '>')
            return take(at, 2, found, TOKEN_ARROW);
        return take(at, 1, found, *at == '=' ? '=' : TOKEN_PREFIX);
    case '~':
        return take(at, 1, found, TOKEN_PREFIX);
    case '+':
    case '-':
        return is_doubled ? take(at, 2, found, TOKEN_STEP)
                          : take_operator(at, 1, found, TOKEN_SIGN);
    case '*':
        if (is_doubled && at[2] == '=')
            return take(at, 3, found, TOKEN_POWER_UPDATE);
        return take_operator(at, 1 + is_doubled, found, is_doubled ? TOKEN_POWER : '*');
    case '/':
        return at[1] == '=' ? take(at, 2, found, TOKEN_SLASH_EQUALS) : take(at, 1, found, '/');
    case '<':
    case '>':
        if (!is_doubled)
            return take(at, 1 + (at[1] == '='), found, TOKEN_OPERATOR);
        return take_operator(at, 2 + (at[0] == '>' && at[2] == '>'), found, TOKEN_OPERATOR);
    case '&':
    case '|':
        return take_operator(at, 1 + is_doubled, found, TOKEN_OPERATOR);
    case '%':
    case '^':
        return take_operator(at, 1, found, TOKEN_OPERATOR);
    default:
        return NULL;
    }
}

/* NULL for what is no token. */
static const uint8_t *skip_token(const uint8_t *at, const uint8_t *end, token *found)
{
    static const bool stands_alone[UINT8_MAX + 1] = {
        ['('] = 1, [')'] = 1, ['['] = 1, [']'] = 1, ['{'] = 1,
        ['}'] = 1, [';'] = 1, [','] = 1, [':'] = 1, ['`'] = 1,
    };
    if (stands_alone[*at])
        return take(at, 1, found, *at);
    if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1])))
        return skip_number(take(at, 0, found, TOKEN_NUMBER));
    if (is_in_name[*at] || (at[0] == '\\' && at[1] == 'u')) {
        const uint8_t *after = skip_name(take(at, 0, found, TOKEN_NAME), found);
        found->word = word_of(at, after - at);
        return after;
    }
    if (*at == '"' || *at == '\'')
        return skip_string(take(at, 0, found, TOKEN_STRING), end);
    if (*at == '#')
        return skip_name(take(at, 1, found, TOKEN_PRIVATE_NAME), found);
    return at == end ? take(at, 0, found, TOKEN_END) : skip_punctuator(at, found);
}

token lexer_token_after(const lexer *self, uint32_t offset)
{
    token found = {0};
    const uint8_t *start = skip_gap(self, self->bytes + offset, &found);
    const uint8_t *after = start ? skip_token(start, self->bytes + self->length, &found) : NULL;
    if (!after)
        return (token){.start = offset, .end = offset, .kind = TOKEN_BAD};
    found.start = (uint32_t)(start - self->bytes);
    found.end = (uint32_t)(after - self->bytes);
    return found;
}
