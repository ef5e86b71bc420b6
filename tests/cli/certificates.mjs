// Certificates for the TLS tests, made afresh by the openssl command.
import { execFileSync } from 'node:child_process';
import { scratch } from './harness.mjs';

const CONFIG = `
[ca]
default_ca = test
[test]
certificate = ca.crt
private_key = ca.key
database = index
new_certs_dir = .
rand_serial = yes
default_md = sha256
default_days = 2
default_crl_days = 2
copy_extensions = copy
policy = any
[any]
commonName = supplied
[req]
distinguished_name = any
`;

/** A folder with NAME.key and NAME.crt for each name below. All but `untrusted` are signed by `ca`. */
export function makeCertificates() {
  const cwd = scratch({ config: CONFIG, index: '' });
  const openssl = (line) => execFileSync('openssl', line.split(' '), { cwd, stdio: 'pipe' });
  const request = (name, rest) =>
    openssl(
      `req -config config -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key ${rest}`,
    );
  const issue = (name, hosts, dates = '') => {
    request(name, `-addext subjectAltName=${hosts} -out request`);
    openssl(`ca -config config -batch -notext -in request -out ${name}.crt${dates}`);
  };
  const local = 'DNS:localhost,IP:127.0.0.1';
  request('ca', '-x509 -addext basicConstraints=critical,CA:true -out ca.crt');
  request('untrusted', `-x509 -addext subjectAltName=${local} -out untrusted.crt`);
  issue('good', local);
  issue('client', 'email:client@example.test');
  issue('other', 'DNS:*.example.test');
  issue('expired', local, ' -startdate 200101000000Z -enddate 200102000000Z');
  issue('revoked', local);
  openssl('ca -config config -revoke revoked.crt');
  openssl('ca -config config -gencrl -out ca.crl');
  openssl('pkcs12 -export -in good.crt -inkey good.key -passout pass:word -out good.pfx');
  openssl('pkey -in good.key -aes128 -passout pass:word -out locked.key');
  return cwd;
}
