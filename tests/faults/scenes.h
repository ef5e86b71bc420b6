/* Small uses of the loop, which between them have each kind of handle and request. */
#ifndef RONDO_TEST_SCENES_H
#define RONDO_TEST_SCENES_H

#include <rondo/rondo.h>

typedef struct {
    const char *name;
    /* Its callbacks go on from here, until scene_goal or a failed scene_ok closes every handle. */
    void (*begin)(rondo_loop *loop);
    int goal_count;
} scene;

/* Ends with an empty row. A scene may write in the working folder. */
extern const scene scenes[];

/* The rest is the runner's. False, and the scene is over, if `status` is an error. */
bool scene_ok(long status);
void scene_goal(void);
/* Returns `fd`, which the runner closes after the scene. */
int scene_keep(int fd);

#endif
