// A server's zone is dropped, and so is a repeat.
const resolver = new (require('dns').Resolver)();
resolver.setServers(['127.0.0.1', 'fe80::1%lo', '127.0.0.1:53', '[fe80::1%lo]:54', 'fe80::1']);
console.log(resolver.getServers());
