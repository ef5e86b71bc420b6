interface Bindings {
  constants: Record<'errno' | 'signals' | 'dlopen', Record<string, number>>;
}
