// Rules match both spellings of an IPv4 address, and survive JSON.
const { BlockList } = require('net');
const list = new BlockList();
list.addRange('10.0.0.1', '10.0.0.9');
list.addSubnet('fe80::', 10, 'ipv6');
list.addCIDR('192.168.7.7/16');
list.addAddress('1.1.1.1');
const copy = new BlockList();
copy.fromJSON(JSON.stringify(list));
console.log(list, copy.size);
for (const v4 of ['10.0.0.9', '10.0.0.10', '192.168.0.0', '192.169.0.0', '1.1.1.1', 'x']) {
  console.log(v4, list.check(v4), copy.check(`::ffff:${v4}`, 'ipv6'));
}
console.log(list.check('febf::1', 'ipv6'), list.check('fec0::', 'ipv6'));
list.removeAddress('1.1.1.1');
console.log(list.check('1.1.1.1'));
