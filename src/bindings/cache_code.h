/* Running a program's scripts with the bytecode that earlier runs left in the cache on disk. */
#ifndef RONDO_BINDINGS_CACHE_CODE_H
#define RONDO_BINDINGS_CACHE_CODE_H

#include "engine/engine.h"

/* As js_evaluate_in and js_check_syntax. */
js_value code_cache_evaluate(js_value global, js_value source, const char *url, int first_line);
bool code_cache_check_syntax(js_value source);

/* Other text is made as the program runs, and seldom twice. */
bool code_cache_names_a_file(const char *url);

/* NULL if no bytecode is kept. */
const char *code_cache_folder(void);
/* Saves now, however long it takes, what would be saved at the thread's end. */
void code_cache_flush(void);

#endif
