function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const { env } = process;
for (const name of Object.keys(env)) delete env[name];
Object.assign(env, { NUMBER: 1, NOTHING: undefined, LIST: [1, 2], CUT: 'a\0b', '': 'lost' });
env['名前'] = '値';
console.log(env, JSON.stringify(env));
console.log('NUMBER' in env, 'ABSENT' in env, env.ABSENT, Object.hasOwn(env, 'LIST'), `${env}`);
console.log(Object.getOwnPropertyDescriptor(env, 'NUMBER'), env[Symbol.iterator]);
attempt(() => (env.SYMBOL = Symbol('value')));
attempt(() => Object.defineProperty(env, 'FIXED', { value: 'x' }));
attempt(() => Object.defineProperty(env, 'COMPUTED', { get: () => 'x' }));
console.log(Reflect.preventExtensions(env));
