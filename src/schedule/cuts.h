/* Where to cut the bytes of one read in two: the few places at which programs go wrong. */
#ifndef RONDO_CUTS_H
#define RONDO_CUTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a cut falls in. Those from CUT_AFTER_HEAD on seldom show what the others do not. */
typedef enum {
    CUT_UNKNOWN,
    CUT_IN_CHARACTER,
    CUT_IN_MESSAGE,
    CUT_IN_BODY,
    CUT_BETWEEN_WRITES,
    CUT_BETWEEN_RECORDS,
    CUT_AT_FULL_BUFFER,
    CUT_AFTER_HEAD,
    CUT_IN_HEAD,
    CUT_AFTER_LINE,
    CUT_AFTER_FIRST_BYTE,
    CUT_BEFORE_LAST_BYTE,
    CUT_PLACE_COUNT
} cut_place;

/* The keys of saved schedules depend on a cut's index in its list. */
enum { MAX_CUTS = 6 };

/* Any TCP segment has room for this. Such reads are many, and so get fewer cuts. */
enum { SHORT_READ_SIZE = 536 };

typedef struct {
    uint32_t offset; /* the size of the first part */
    cut_place place;
} byte_cut;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t first_write_size; /* of those that made the bytes; 0 if it is not known */
    byte_cut cuts[MAX_CUTS];
    size_t count;
    bool has_more;      /* others are possible, and could matter */
    bool has_http_head; /* others are possible, which matter to no HTTP parser */
    bool is_tls;
} cut_list;

/* Each of these adds to a list that has its `bytes`. */
void cuts_add(cut_list *list, size_t offset, cut_place place);
/* For what a network carries. */
void cuts_add_anywhere(cut_list *list);
/* For one write to a pipe or a Unix socket, which lies between these offsets. */
void cuts_add_in_write(cut_list *list, size_t start, size_t end);
/* For a pipe or a Unix socket whose writes nobody saw. */
void cuts_add_in_unknown_writes(cut_list *list);

#endif
