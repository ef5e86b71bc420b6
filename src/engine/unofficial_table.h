/*
 * Every symbol of the engine's that has no installed header, and every stand-in. No other file may
 * declare or look up one (tests/cli/engine-symbols.test.mjs). unofficial.h says how they are bound.
 *
 *   FUNCTION(feature, result, name, (parameters), spelling, another version's spelling...)
 *   ADDRESS(feature, name, spelling...)
 *   STAND_IN(feature, result, name, (parameters), spelling)
 *   OR_STAND_IN(the same): another version's form of the row above. An engine needs one of the two.
 *
 * A method takes its object first. Whoever includes this defines the four macros.
 */
/* clang-format off */
#define C_FUNCTION(feature, result, name, parameters) FUNCTION(feature, result, name, parameters, #name)

/* ---- The C API's unpublished part ---- */

C_FUNCTION(CORE, bool, JSConfigureSignalForGC, (int signal))
C_FUNCTION(CORE, void, JSContextGroupAddHeapFinalizer, (JSContextGroupRef, void (*)(JSContextGroupRef, void *), void *data))
C_FUNCTION(CORE, void, JSContextGroupAddMarkingConstraint, (JSContextGroupRef, void (*)(struct marker *, void *), void *data))
C_FUNCTION(CORE, void, JSContextGroupSetExecutionTimeLimit, (JSContextGroupRef, double seconds, bool (*)(JSContextRef, void *), void *data))
C_FUNCTION(CORE, void, JSGlobalContextSetEvalEnabled, (JSGlobalContextRef, bool enabled, JSStringRef message))
C_FUNCTION(CORE, void, JSGlobalContextSetUnhandledRejectionCallback, (JSGlobalContextRef, JSObjectRef function, JSValueRef *exception))
C_FUNCTION(CORE, void, JSLock, (JSContextRef))
C_FUNCTION(CORE, void, JSUnlock, (JSContextRef))
C_FUNCTION(CORE, JSGlobalContextRef, JSObjectGetGlobalContext, (JSObjectRef))
C_FUNCTION(CORE, JSValueRef, JSObjectGetPrivateProperty, (JSContextRef, JSObjectRef, JSStringRef name))
C_FUNCTION(CORE, bool, JSObjectSetPrivateProperty, (JSContextRef, JSObjectRef, JSStringRef name, JSValueRef))
C_FUNCTION(CORE, JSObjectRef, JSObjectGetProxyTarget, (JSObjectRef))
C_FUNCTION(CORE, void, JSReportExtraMemoryCost, (JSContextRef, size_t size))
C_FUNCTION(CORE, struct provider *, JSScriptCreateReferencingImmortalASCIIText, (JSContextGroupRef, JSStringRef url, int line, const char *text, size_t size, JSStringRef *, int *))
C_FUNCTION(CORE, JSValueRef, JSScriptEvaluate, (JSContextRef, struct provider *, JSValueRef receiver, JSValueRef *exception))
C_FUNCTION(CORE, void, JSScriptRelease, (struct provider *))
C_FUNCTION(CORE, void, JSSynchronousGarbageCollectForDebugging, (JSContextRef))
C_FUNCTION(CORE, const struct OpaqueJSWeak *, JSWeakCreate, (JSContextGroupRef, js_value))
C_FUNCTION(CORE, js_value, JSWeakGetObject, (const struct OpaqueJSWeak *))
C_FUNCTION(CORE, void, JSWeakRelease, (JSContextGroupRef, const struct OpaqueJSWeak *))
C_FUNCTION(CORE, struct weak_map *, JSWeakObjectMapCreate, (JSContextRef owner, void *data, void (*on_end)(struct weak_map *, void *)))
C_FUNCTION(CORE, JSObjectRef, JSWeakObjectMapGet, (JSContextRef, struct weak_map *, void *key))
C_FUNCTION(CORE, void, JSWeakObjectMapSet, (JSContextRef, struct weak_map *, void *key, JSObjectRef))

/* ---- The process, the VM and its heap ---- */

FUNCTION(CORE, void, wtf_initialize_main_thread, (void), "_ZN3WTF20initializeMainThreadEv")
STAND_IN(MAIN_STACK, stack_bounds, wtf_own_stack, (void), "_ZN3WTF11StackBounds32currentThreadStackBoundsInternalEv")
/* The thread that gives free memory back to the system. */
FUNCTION(FORKS, void, wtf_disable_scavenger, (void), "_ZN3WTF20fastDisableScavengerEv")
/* It ends the process rather than return NULL. */
FUNCTION(CORE, void *, wtf_malloc, (size_t size), "_ZN3WTF10fastMallocEm")
FUNCTION(CORE, void, wtf_free, (void *memory), "_ZN3WTF8fastFreeEPv")
/* The addresses of all compiled code. */
FUNCTION(WASM_HALTING, const uint8_t *, jsc_code_start, (void), "_ZN3JSC36startOfFixedExecutableMemoryPoolImplEv")
FUNCTION(WASM_HALTING, const uint8_t *, jsc_code_end, (void), "_ZN3JSC34endOfFixedExecutableMemoryPoolImplEv")
FUNCTION(CORE, size_t, wtf_ram_size, (void), "_ZN3WTF7ramSizeEv")
FUNCTION(CORE, size_t, jsc_heap_size, (void *heap), "_ZN3JSC4Heap4sizeEv")
FUNCTION(CORE, size_t, jsc_heap_capacity, (void *heap), "_ZN3JSC4Heap8capacityEv")
FUNCTION(CORE, size_t, jsc_heap_extra_size, (void *heap), "_ZN3JSC4Heap15extraMemorySizeEv")
FUNCTION(HEAP_DETAILS, size_t, jsc_protected_count, (void *heap), "_ZN3JSC4Heap20protectedObjectCountEv")
/* In seconds. Neither reads its object. */
FUNCTION(COLLECTION_TIMES, double, jsc_last_full_length, (void *unused, void *heap), "_ZN3JSC22FullGCActivityCallback12lastGCLengthERNS_4HeapE")
FUNCTION(COLLECTION_TIMES, double, jsc_last_eden_length, (void *unused, void *heap), "_ZN3JSC22EdenGCActivityCallback12lastGCLengthERNS_4HeapE")
FUNCTION(CORE, void, jsc_add_finalizer, (void *heap, js_value, void (*)(js_value)), "_ZN3JSC4Heap12addFinalizerEPNS_6JSCellEPFvS2_E")
FUNCTION(CORE, void, jsc_drain_microtasks, (JSContextGroupRef), "_ZN3JSC2VM15drainMicrotasksEv")
FUNCTION(CORE, void, jsc_delay_microtasks, (const JSContextGroupRef *scope), "_ZN3JSC2VM24DrainMicrotaskDelayScope9incrementEv")
FUNCTION(CORE, void *, jsc_throw, (JSContextGroupRef, JSContextRef, js_value), "_ZN3JSC2VM14throwExceptionEPNS_14JSGlobalObjectENS_7JSValueE")
FUNCTION(CORE, js_value, jsc_termination, (JSContextGroupRef), "_ZN3JSC2VM26ensureTerminationExceptionEv")

/* ---- Strings, symbols and functions ---- */

FUNCTION(CORE, wtf_ref, wtf_latin1, (wtf_span), "_ZN3WTF10StringImpl6createESt4spanIKhLm18446744073709551615EE")
FUNCTION(CORE, wtf_ref, wtf_utf16, (wtf_span), "_ZN3WTF10StringImpl6createESt4spanIKDsLm18446744073709551615EE")
FUNCTION(CORE, void, wtf_string_destroy, (wtf_string *), "_ZN3WTF10StringImpl7destroyEPS0_")
FUNCTION(CORE, js_value, jsc_string, (JSContextGroupRef, wtf_string *), "_ZN3JSC25jsStringWithCacheSlowCaseERNS_2VMERN3WTF10StringImplE")
FUNCTION(CORE, wtf_string *const *, jsc_flatten, (js_value, JSContextRef), "_ZNK3JSC12JSRopeString11resolveRopeEPNS_14JSGlobalObjectE")
FUNCTION(CORE, wtf_ref, wtf_private_symbol, (wtf_string *description), "_ZN3WTF17PrivateSymbolImpl6createERNS_10StringImplE")
FUNCTION(CORE, js_value, jsc_symbol, (JSContextGroupRef, wtf_string *), "_ZN3JSC6Symbol6createERNS_2VMERN3WTF10SymbolImplE")
FUNCTION(CORE, js_value, jsc_not_a_constructor, (JSContextRef, const call_frame *), "_ZN3JSC29callHostFunctionAsConstructorEPNS_14JSGlobalObjectEPNS_9CallFrameE")
FUNCTION(CORE, js_value, jsc_host_function,
         (JSContextGroupRef, JSContextRef, unsigned length, wtf_string **name, host_function *body, uint8_t visibility, uint8_t intrinsic, host_function *constructor, const void *signature),
         "_ZN3JSC10JSFunction6createERNS_2VMEPNS_14JSGlobalObjectEjRKN3WTF6StringENS5_11FunctionPtrILNS5_6PtrTagE1EFlS4_PNS_9CallFrameEELNS5_18FunctionAttributesE2EEENS_24ImplementationVisibilityENS_9IntrinsicESF_PKNS_6DOMJIT9SignatureE")
FUNCTION(LENT_STRINGS, wtf_ref, wtf_lend_latin1, (wtf_span, struct releaser **), "_ZN3WTF18ExternalStringImpl6createESt4spanIKhLm18446744073709551615EEONS_8FunctionIFvPS0_PvjEEE")
FUNCTION(LENT_STRINGS, wtf_ref, wtf_lend_utf16, (wtf_span, struct releaser **), "_ZN3WTF18ExternalStringImpl6createESt4spanIKDsLm18446744073709551615EEONS_8FunctionIFvPS0_PvjEEE")
FUNCTION(NAMED_KEYS, void, jsc_collect_names, (js_value, JSContextRef, JSPropertyNameAccumulatorRef, int which),
         "_ZN3JSC8JSObject27getOwnNonIndexPropertyNamesEPNS_14JSGlobalObjectERNS_17PropertyNameArrayENS_22DontEnumPropertiesModeE",
         "_ZN3JSC8JSObject27getOwnNonIndexPropertyNamesEPNS_14JSGlobalObjectERNS_24PropertyNameArrayBuilderENS_22DontEnumPropertiesModeE")

/* ---- Bytecode ---- */

FUNCTION(CORE, uint32_t, jsc_cache_version, (void), "_ZN3JSC30computeJSCBytecodeCacheVersionEv")
FUNCTION(BYTECODE, void, wtf_no_file, (void *handle), "_ZN3WTF14FileSystemImpl10FileHandleC1Ev")
FUNCTION(BYTECODE, wtf_ref, jsc_generate, (JSContextGroupRef, const struct source_code *, void *file, void *error), "_ZN3JSC23generateProgramBytecodeERNS_2VMERKNS_10SourceCodeERN3WTF14FileSystemImpl10FileHandleERNS_18BytecodeCacheErrorE")
FUNCTION(KEPT_CODE, wtf_ref, jsc_encode, (JSContextGroupRef, const struct source_key *, js_value code, void *file, void *error), "_ZN3JSC15encodeCodeBlockERNS_2VMERKNS_13SourceCodeKeyEPKNS_17UnlinkedCodeBlockERN3WTF14FileSystemImpl10FileHandleERNS_18BytecodeCacheErrorE")

/* ---- Buffers ---- */

FUNCTION(CORE, bool, jsc_is_shared, (js_value), "_ZNK3JSC13JSArrayBuffer8isSharedEv")
FUNCTION(SHARED_LOANS, void, jsc_set_sharing, (void *buffer, int mode), "_ZN3JSC11ArrayBuffer14setSharingModeENS_22ArrayBufferSharingModeE")
FUNCTION(PARCELS, bool, jsc_transfer, (void *buffer, JSContextGroupRef, struct buffer_contents *to), "_ZN3JSC11ArrayBuffer10transferToERNS_2VMERNS_19ArrayBufferContentsE")
FUNCTION(PARCELS, void, jsc_share, (struct buffer_contents *from, struct buffer_contents *to), "_ZN3JSC19ArrayBufferContents9shareWithERS0_")
FUNCTION(PARCELS, wtf_ref, jsc_buffer, (struct buffer_contents *), "_ZN3JSC11ArrayBuffer6createEONS_19ArrayBufferContentsE")
FUNCTION(PARCELS, wtf_ref, jsc_view, (void **buffer, size_t offset, optional_size length), "_ZN3JSC8DataView6createEON3WTF6RefPtrINS_11ArrayBufferENS1_12RawPtrTraitsIS3_EENS1_21DefaultRefDerefTraitsIS3_EEEEmSt8optionalImE")
FUNCTION(PARCELS, JSObjectRef, jsc_wrap_view, (void *view, JSContextRef, JSContextRef), "_ZN3JSC15ArrayBufferView4wrapEPNS_14JSGlobalObjectES2_")
FUNCTION(PARCELS, void, jsc_delete_view, (void *view), "_ZN3JSC15ArrayBufferViewdlEPS0_St19destroying_delete_t")
STAND_IN(SUBVIEWS, struct cell_allocator *, jsc_make_view_allocator, (void *heap), "_ZN3JSC8GCClient4Heap19uint8ArraySpaceSlowEv")
FUNCTION(SUBVIEWS, void *, jsc_subclass_structure, (JSContextRef, js_value subclass, void *base), "_ZN3JSC16InternalFunction23createSubclassStructureEPNS_14JSGlobalObjectEPNS_8JSObjectEPNS_9StructureE")
FUNCTION(SUBVIEWS, void, jsc_plan_view, (struct view_plan *, JSContextGroupRef, void *structure, void **buffer, size_t offset, optional_size length),
         "_ZN3JSC17JSArrayBufferView19ConstructionContextC1ERNS_2VMEPNS_9StructureEON3WTF6RefPtrINS_11ArrayBufferENS6_12RawPtrTraitsIS8_EENS6_21DefaultRefDerefTraitsIS8_EEEEmSt8optionalImE")
FUNCTION(SUBVIEWS, void, jsc_construct_view, (void *cell, JSContextGroupRef, struct view_plan *), "_ZN3JSC17JSArrayBufferViewC2ERNS_2VMERNS0_19ConstructionContextE")
FUNCTION(SUBVIEWS, void, jsc_finish_view, (void *cell, JSContextGroupRef), "_ZN3JSC17JSArrayBufferView14finishCreationERNS_2VME")

/* ---- Dates and locales ---- */

STAND_IN(DATES, double, wtf_parse_iso_date, (wtf_span text, bool *is_local), "_ZN3WTF12parseES5DateESt4spanIKhLm18446744073709551615EERb")
STAND_IN(DATES, double, wtf_parse_other_date, (wtf_span text, const bool *is_local), "_ZN3WTF9parseDateESt4spanIKhLm18446744073709551615EERb")
STAND_IN(DATES, const void *, jsc_fill_local_fields, (const struct date_cell *date, void *cache), "_ZNK3JSC12DateInstance26calculateGregorianDateTimeERNS_9DateCacheE")
FUNCTION(ZONE_CHANGES, double, jsc_parse_date, (void *cache, JSContextRef, JSContextGroupRef, const void *string), "_ZN3JSC9DateCache9parseDateEPNS_14JSGlobalObjectERNS_2VMERKN3WTF6StringE")
FUNCTION(ZONE_CHANGES, void, jsc_reset_dates, (void *cache),
         "_ZN3JSC9DateCache22clearForTimeZoneChangeEv",
         "_ZN3JSC9DateCache20resetIfNecessarySlowEv")
FUNCTION(ZONE_NOTICE, void, wtf_time_zone_changed, (void), "_ZN3WTF17timeZoneDidChangeEv")
FUNCTION(LOCALE, void, wtf_prefer_languages, (const wtf_string_vector *tags), "_ZN3WTF30overrideUserPreferredLanguagesERKNS_6VectorINS_6StringELm0ENS_15CrashOnOverflowELm16ENS_10FastMallocEEE")
/* ICU's names end in its version, so an engine on another ICU calls neither. */
STAND_IN(HOST_ZONE, int32_t, icu_host_zone, (UChar *result, int32_t capacity, UErrorCode *status), G_STRINGIFY(ucal_getHostTimeZone))
STAND_IN(CANADIAN_DATES, UDateFormat *, icu_open_date_format,
         (UDateFormatStyle time_style, UDateFormatStyle date_style, const char *locale, const UChar *zone, int32_t zone_length, const UChar *pattern, int32_t pattern_length, UErrorCode *status),
         G_STRINGIFY(udat_open))
/* These two are called by one of ICU's libraries in the other. */
STAND_IN(ZONE_RULES, UResourceBundle *, icu_field, (const UResourceBundle *table, const char *key, UResourceBundle *result, UErrorCode *status), G_STRINGIFY(ures_getByKey))
STAND_IN(ZONE_RULES, UResourceBundle *, icu_item, (const UResourceBundle *list, int32_t index, UResourceBundle *result, UErrorCode *status), G_STRINGIFY(ures_getByIndex))

/* ---- Errors, and walks of the stack ---- */

STAND_IN(ERRORS, js_value, jsc_error, (JSContextRef realm, wtf_string *const *message), "_ZN3JSC11createErrorEPNS_14JSGlobalObjectERKN3WTF6StringE")
STAND_IN(ERRORS, js_value, jsc_range_error, (JSContextRef realm, wtf_string *const *message), "_ZN3JSC16createRangeErrorEPNS_14JSGlobalObjectERKN3WTF6StringE")
STAND_IN(ERRORS, js_value, jsc_syntax_error, (JSContextRef realm, wtf_string *const *message), "_ZN3JSC17createSyntaxErrorEPNS_14JSGlobalObjectERKN3WTF6StringE")
STAND_IN(ERRORS, js_value, jsc_type_error, (JSContextRef realm, wtf_string *const *message), "_ZN3JSC15createTypeErrorEPNS_14JSGlobalObjectERKN3WTF6StringE")
STAND_IN(ERRORS, js_value, jsc_foreseen_error, (JSContextRef realm, uint8_t type, wtf_string *const *message), "_ZN3JSC11createErrorEPNS_14JSGlobalObjectENS_22ErrorTypeWithExtensionERKN3WTF6StringE")
STAND_IN(ERRORS, js_value, jsc_quoting_error, (JSContextRef realm, js_value value, wtf_string *const *message, quote_appender *append),
         "_ZN3JSC11createErrorEPNS_14JSGlobalObjectENS_7JSValueERKN3WTF6StringEPFS4_S6_NS3_10StringViewENS_11RuntimeTypeENS_13ErrorInstance28SourceTextWhereErrorOccurredEE")
STAND_IN(ERRORS, void *, jsc_exception, (JSContextGroupRef vm, js_value thrown, int action), "_ZN3JSC9Exception6createERNS_2VMENS_7JSValueENS0_18StackCaptureActionE")
STAND_IN(ERROR_EDITS, bool, jsc_define, (js_value object, JSContextRef realm, wtf_string *key, const descriptor *how, bool throws), "_ZN3JSC8JSObject17defineOwnPropertyEPS0_PNS_14JSGlobalObjectENS_12PropertyNameERKNS_18PropertyDescriptorEb")
STAND_IN(ERROR_EDITS, bool, jsc_delete, (js_value object, JSContextRef realm, wtf_string *key, void *slot), "_ZN3JSC8JSObject14deletePropertyEPNS_6JSCellEPNS_14JSGlobalObjectENS_12PropertyNameERNS_18DeletePropertySlotE")
FUNCTION(ERROR_EDITS, wtf_ref, jsc_message_of, (js_value, JSContextRef), "_ZN3JSC13ErrorInstance22sanitizedMessageStringEPNS_14JSGlobalObjectE")
STAND_IN(REFUSALS, bool, jsc_put, (js_value object, JSContextRef realm, wtf_string *key, js_value value, struct put_slot *slot), "_ZN3JSC8JSObject13putInlineSlowEPNS_14JSGlobalObjectENS_12PropertyNameENS_7JSValueERNS_15PutPropertySlotE")
STAND_IN(REFUSALS, bool, jsc_put_index, (js_value object, JSContextRef realm, unsigned index, js_value value, bool throws), "_ZN3JSC8JSObject10putByIndexEPNS_6JSCellEPNS_14JSGlobalObjectEjNS_7JSValueEb")
STAND_IN(REFUSALS, bool, jsc_define_in_array, (js_value object, JSContextRef realm, wtf_string *key, const descriptor *how, bool throws), "_ZN3JSC7JSArray17defineOwnPropertyEPNS_8JSObjectEPNS_14JSGlobalObjectENS_12PropertyNameERKNS_18PropertyDescriptorEb")
STAND_IN(REFUSALS, bool, jsc_delete_index, (js_value object, JSContextRef realm, unsigned index), "_ZN3JSC8JSObject21deletePropertyByIndexEPNS_6JSCellEPNS_14JSGlobalObjectEj")
FUNCTION(REFUSALS, bool, jsc_describe, (js_value, JSContextRef, wtf_string *key, descriptor *), "_ZN3JSC8JSObject24getOwnPropertyDescriptorEPNS_14JSGlobalObjectENS_12PropertyNameERNS_18PropertyDescriptorE")
FUNCTION(REFUSALS, bool, jsc_is_extensible, (js_value, JSContextRef), "_ZN3JSC8JSObject12isExtensibleEPS0_PNS_14JSGlobalObjectE")
FUNCTION(REFUSALS, js_value, jsc_source_of, (js_value, JSContextRef), "_ZN3JSC10JSFunction8toStringEPNS_14JSGlobalObjectE")
FUNCTION(REFUSALS, wtf_ref, jsc_key_of_index, (JSContextGroupRef, unsigned), "_ZN3JSC10Identifier4fromERNS_2VMEj")
/* A walk starts with its frame, so the two have one address. */
STAND_IN(ERRORS, void, jsc_start_walk, (void *walk, const void *top, JSContextGroupRef vm, bool skips_top), "_ZN3JSC12StackVisitorC1EPNS_9CallFrameERNS_2VMEb")
FUNCTION(CORE, void, jsc_next_frame, (void *walk), "_ZN3JSC12StackVisitor13gotoNextFrameEv")
FUNCTION(CORE, wtf_ref, jsc_frame_url, (const void *frame), "_ZNK3JSC12StackVisitor5Frame9sourceURLEv")
FUNCTION(CORE, line_and_column, jsc_frame_position, (const void *frame), "_ZNK3JSC12StackVisitor5Frame20computeLineAndColumnEv")
FUNCTION(LIVE_FRAMES, uint32_t, jsc_frame_source, (const void *frame), "_ZN3JSC12StackVisitor5Frame8sourceIDEv")
FUNCTION(LIVE_FRAMES, wtf_ref, jsc_frame_function, (const void *frame), "_ZNK3JSC12StackVisitor5Frame12functionNameEv")
FUNCTION(LIVE_FRAMES, bool, jsc_frame_is_private, (const void *frame), "_ZNK3JSC12StackVisitor5Frame33isImplementationVisibilityPrivateEv")

/* ---- Regular expressions. A C++ object is returned through a first, hidden argument. ---- */

STAND_IN(REGEXP_LIMITS, void, regexp_on_parse, (void *parsed, wtf_string_view source, uint16_t flags, void *error), "_ZN3JSC4Yarr11YarrPatternC1EN3WTF10StringViewENS2_9OptionSetINS0_5FlagsEEERNS0_9ErrorCodeE")
OR_STAND_IN(REGEXP_LIMITS, void, regexp_on_parse_2_52, (void *parsed, wtf_string_view source, uint16_t flags, void *error), "_ZN3JSC4Yarr11YarrPatternC1EN3WTF10StringViewENS2_9OptionSetINS0_5FlagsELNS2_14ConcurrencyTagE0EEERNS0_9ErrorCodeE")
STAND_IN(REGEXP_LIMITS, void **, regexp_on_compile, (void **bytecode, void *parsed, void *pool, void *error, void *lock), "_ZN3JSC4Yarr11byteCompileERNS0_11YarrPatternEPN3WTF20BumpPointerAllocatorERNS0_9ErrorCodeEPNS3_4LockE")
STAND_IN(REGEXP_LIMITS, int32_t, regexp_on_interpret, (void *bytecode, wtf_string_view text, uint32_t start, int32_t *offsets), "_ZN3JSC4Yarr9interpretEPNS0_15BytecodePatternEN3WTF10StringViewEjPj")
STAND_IN(REGEXP_LIMITS, void *, regexp_on_reserve, (size_t size, int usage, bool writes, bool executes, bool jit, bool guards), "_ZN3WTF11OSAllocator19tryReserveAndCommitEmNS0_5UsageEbbbb")
OR_STAND_IN(REGEXP_LIMITS, void *, regexp_on_reserve_2_52, (size_t size, int usage, void *address, bool writes, bool executes, bool jit, unsigned guards), "_ZN3WTF11OSAllocator19tryReserveAndCommitEmNS0_5UsageEPvbbbj")
STAND_IN(REGEXP_LIMITS, void **, regexp_on_finish_code, (void **entry, void *buffer, const char *name, size_t length), "_ZN3JSC10LinkBuffer34finalizeCodeWithoutDisassemblyImplEN3WTF12ASCIILiteralE")
FUNCTION(REGEXP_LIMITS, uint32_t, yarr_parse_flags, (wtf_string_view), "_ZN3JSC4Yarr10parseFlagsEN3WTF10StringViewE")
FUNCTION(REGEXP_LIMITS, void, yarr_create, (void **, wtf_string_view, uint16_t flags),
         "_ZN3JSC4Yarr17RegularExpressionC1EN3WTF10StringViewENS2_9OptionSetINS0_5FlagsEEE",
         "_ZN3JSC4Yarr17RegularExpressionC1EN3WTF10StringViewENS2_9OptionSetINS0_5FlagsELNS2_14ConcurrencyTagE0EEE")
FUNCTION(REGEXP_LIMITS, void, yarr_destroy, (void **), "_ZN3JSC4Yarr17RegularExpressionD1Ev")
FUNCTION(REGEXP_LIMITS, int, yarr_match, (void **, wtf_string_view, unsigned start, int *length), "_ZNK3JSC4Yarr17RegularExpression5matchEN3WTF10StringViewEjPi")
/* The two differ after the size, where zeros suit both. */
FUNCTION(RESERVE_PROBE, void *, wtf_reserve, (size_t size, int, void *, bool, bool, bool, unsigned),
         "_ZN3WTF11OSAllocator16reserveAndCommitEmNS0_5UsageEbbbb",
         "_ZN3WTF11OSAllocator16reserveAndCommitEmNS0_5UsageEPvbbbj")

/* ---- Contexts ---- */

FUNCTION(JOB_QUEUES, void, jsc_queue_job, (JSContextRef, js_value function, js_value, js_value, js_value, js_value), "_ZN3JSC14JSGlobalObject14queueMicrotaskEPNS_10JSFunctionENS_7JSValueES3_S3_S3_")
STAND_IN(JOBS_2_48, void, jsc_queue_job_2_48, (JSContextRef context, js_value function, js_value first, js_value second, js_value third, js_value fourth), "_ZN3JSC14JSGlobalObject14queueMicrotaskENS_7JSValueES1_S1_S1_S1_")
STAND_IN(NUMBERED_JOBS, void, jsc_enqueue, (void *queue, struct numbered_job *job), "_ZN3JSC14MicrotaskQueue7enqueueEONS_10QueuedTaskE")
FUNCTION(NUMBERED_JOBS, void, jsc_run_job, (JSContextRef, uint8_t kind, uint8_t detail, const js_value *arguments), "_ZN3JSC20runInternalMicrotaskEPNS_14JSGlobalObjectENS_17InternalMicrotaskEhSt4spanIKNS_7JSValueELm3EE")
FUNCTION(CONTEXTS, bool, jsc_has, (js_value, JSContextRef, property_name), "_ZNK3JSC8JSObject11hasPropertyEPNS_14JSGlobalObjectENS_12PropertyNameE")
FUNCTION(CONTEXTS, bool, jsc_has_index, (js_value, JSContextRef, unsigned), "_ZNK3JSC8JSObject11hasPropertyEPNS_14JSGlobalObjectEj")
FUNCTION(CONTEXTS, js_value, jsc_call_getter, (const struct property_slot *, JSContextRef), "_ZNK3JSC12PropertySlot14functionGetterEPNS_14JSGlobalObjectE")
FUNCTION(CONTEXTS, void, jsc_set_prototype, (js_value, JSContextGroupRef, js_value), "_ZN3JSC8JSObject18setPrototypeDirectERNS_2VMENS_7JSValueE")
FUNCTION(CONTEXTS, void *, jsc_structure_of_proxy, (JSContextRef, js_value target), "_ZN3JSC11ProxyObject18structureForTargetEPNS_14JSGlobalObjectENS_7JSValueE")
ADDRESS(CONTEXTS, jsc_global_class, "_ZN3JSC14JSGlobalObject6s_infoE")
ADDRESS(CONTEXTS, jsc_global_proxy_class, "_ZN3JSC13JSGlobalProxy6s_infoE")
ADDRESS(CONTEXTS, jsc_proxy_class, "_ZN3JSC11ProxyObject6s_infoE")
ADDRESS(CONTEXTS, jsc_scope_class, "_ZN3JSC7JSScope6s_infoE")
ADDRESS(CONTEXTS, jsc_symbol_table_class, "_ZN3JSC19JSSymbolTableObject6s_infoE")
ADDRESS(CONTEXTS, jsc_method_get, "_ZN3JSC13JSGlobalProxy18getOwnPropertySlotEPNS_8JSObjectEPNS_14JSGlobalObjectENS_12PropertyNameERNS_12PropertySlotE")
ADDRESS(CONTEXTS, jsc_method_get_index, "_ZN3JSC13JSGlobalProxy25getOwnPropertySlotByIndexEPNS_8JSObjectEPNS_14JSGlobalObjectEjRNS_12PropertySlotE")
ADDRESS(CONTEXTS, jsc_method_put, "_ZN3JSC13JSGlobalProxy3putEPNS_6JSCellEPNS_14JSGlobalObjectENS_12PropertyNameENS_7JSValueERNS_15PutPropertySlotE")
ADDRESS(CONTEXTS, jsc_method_put_index, "_ZN3JSC13JSGlobalProxy10putByIndexEPNS_6JSCellEPNS_14JSGlobalObjectEjNS_7JSValueEb")
ADDRESS(CONTEXTS, jsc_method_delete, "_ZN3JSC13JSGlobalProxy14deletePropertyEPNS_6JSCellEPNS_14JSGlobalObjectENS_12PropertyNameERNS_18DeletePropertySlotE")
ADDRESS(CONTEXTS, jsc_method_delete_index, "_ZN3JSC13JSGlobalProxy21deletePropertyByIndexEPNS_6JSCellEPNS_14JSGlobalObjectEj")
ADDRESS(CONTEXTS, jsc_method_define, "_ZN3JSC13JSGlobalProxy17defineOwnPropertyEPNS_8JSObjectEPNS_14JSGlobalObjectENS_12PropertyNameERKNS_18PropertyDescriptorEb")
ADDRESS(CONTEXTS, jsc_method_is_extensible, "_ZN3JSC13JSGlobalProxy12isExtensibleEPNS_8JSObjectEPNS_14JSGlobalObjectE")
ADDRESS(CONTEXTS, jsc_method_get_prototype, "_ZN3JSC13JSGlobalProxy12getPrototypeEPNS_8JSObjectEPNS_14JSGlobalObjectE")
ADDRESS(CONTEXTS, jsc_method_set_prototype, "_ZN3JSC13JSGlobalProxy12setPrototypeEPNS_8JSObjectEPNS_14JSGlobalObjectENS_7JSValueEb")
ADDRESS(CONTEXTS, jsc_method_keys,
        "_ZN3JSC13JSGlobalProxy19getOwnPropertyNamesEPNS_8JSObjectEPNS_14JSGlobalObjectERNS_17PropertyNameArrayENS_22DontEnumPropertiesModeE",
        "_ZN3JSC13JSGlobalProxy19getOwnPropertyNamesEPNS_8JSObjectEPNS_14JSGlobalObjectERNS_24PropertyNameArrayBuilderENS_22DontEnumPropertiesModeE")
ADDRESS(CONTEXTS, jsc_method_special_keys,
        "_ZN3JSC19JSSymbolTableObject26getOwnSpecialPropertyNamesEPNS_8JSObjectEPNS_14JSGlobalObjectERNS_17PropertyNameArrayENS_22DontEnumPropertiesModeE",
        "_ZN3JSC19JSSymbolTableObject26getOwnSpecialPropertyNamesEPNS_8JSObjectEPNS_14JSGlobalObjectERNS_24PropertyNameArrayBuilderENS_22DontEnumPropertiesModeE")

#undef C_FUNCTION
#undef FUNCTION
#undef ADDRESS
#undef STAND_IN
#undef OR_STAND_IN
