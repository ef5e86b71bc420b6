/* What a worker may change about the files that are closed as it ends. */
#ifndef RONDO_FS_OPEN_FILES_H
#define RONDO_FS_OPEN_FILES_H

/* From now on, this thread does not note what fs.open gives it. */
void fs_leave_bare_descriptors(void);

#endif
