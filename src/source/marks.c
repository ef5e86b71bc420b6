#include "marks.h"

#include "lexer.h"

static bool is_mark(source_text piece, size_t at, const char *mark)
{
    if (piece.length - at < MARK_LENGTH)
        return false;
    for (size_t i = 0; i < MARK_LENGTH; i++)
        if (unit_at(piece, at + i) != (uint8_t)mark[i])
            return false;
    return true;
}

size_t marks_remove(source_text piece, void *out)
{
    size_t length = 0, depth = 0;
    for (size_t at = 0; at < piece.length;) {
        if (is_mark(piece, at, MARK_OPEN)) {
            depth++;
            at += MARK_LENGTH;
        } else if (is_mark(piece, at, MARK_CLOSE)) {
            if (depth == 0)
                length = 0;
            else
                depth--;
            at += MARK_LENGTH;
        } else if (depth > 0) {
            at++;
        } else {
            set_unit(out, piece.is_wide, length++, unit_at(piece, at++));
        }
    }
    return length;
}
