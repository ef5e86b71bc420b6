// Which texts are addresses, and how a SocketAddress spells them.
const { isIP, SocketAddress } = require('net');
const texts = `1.2.3.4 01.2.3.4 1.2.3 1.2.3.256 1.2.3.4.5 :: ::1 1:: ::: :1 1::2::3 1:2:3:4:5:6:7:8
  1:2:3:4:5:6:7:: 1:2:3:4:5:6:7::8 1:2:3:4:5:6:7 ::ffff:1.2.3.4 ::FFFF:102:304 ::1.2.3.4 1.2.3.4::
  1:0:0:2:0:0:0:3 10:0:0:20:0:0:30:0 0:1:0:1:0:1:0:1 00a::0b 12345:: fe80::1%lo fe80::1% ::g`;
for (const address of texts.split(/\s+/)) {
  const family = isIP(address);
  console.log(
    address,
    family,
    family && new SocketAddress({ address, family: `ipv${family}` }).address,
  );
}
console.log(isIP(), isIP({ toString: () => '::1' }), isIP('1.2.3.4\n'));
