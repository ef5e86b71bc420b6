const kept = ['exit', 'beforeExit', 'dropped'].map((name) => ({ name }));
const { register, registerBeforeExit, unregister } = process.finalization;
const report = (target, event) => console.log(target.name, event, kept.includes(target));
register(kept[0], report);
registerBeforeExit(kept[1], report);
register(kept[2], report);
unregister(kept[2]);
