const { getDefaultSettings, getPackedSettings, getUnpackedSettings } = require('http2');

console.log(getPackedSettings(getDefaultSettings()).toString('hex'));
const packed = getPackedSettings({
  enablePush: false,
  maxHeaderListSize: 9,
  customSettings: { 99: 7 },
});
console.log(packed.toString('hex'), Object.entries(getUnpackedSettings(packed)).sort());
for (const act of [
  () => getPackedSettings({ maxFrameSize: 1 }),
  () => getPackedSettings({ enablePush: 1 }),
  () => getUnpackedSettings(Buffer.alloc(5)),
  () => getUnpackedSettings(Buffer.from('000500000001', 'hex'), { validate: true }),
]) {
  try {
    console.log(act());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
