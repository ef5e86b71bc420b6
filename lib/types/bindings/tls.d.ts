type CertificateFields = Record<'subject' | 'issuer', [key: string, value: string][]> & {
  altNames: [kind: string, value: ArrayBuffer][];
  isAuthority: boolean;
  bits: number;
  validFrom: string;
  validTo: string;
  serial: ArrayBuffer;
  publicKey?: ArrayBuffer;
  raw: ArrayBuffer;
};

/** The bodies of a client's SNI and ALPN extensions, unchecked, and empty where it sent none. */
type ClientHello = { names: ArrayBuffer; protocols: ArrayBuffer };

type SessionFacts = Record<'version' | 'cipher' | 'standardName' | 'cipherVersion', string> & {
  protocol: string;
  isResumed: boolean;
  /** The size of the peer's Diffie-Hellman key, or 0 for another key exchange. */
  dhBits: number;
  /** OpenSSL's number for what is wrong with the peer's certificate, or 0. */
  fault: number;
  faultText: string;
};

interface Bindings {
  tls_context: {
    create(minVersion: number, maxVersion: number, options: number, timeoutS?: number): Box;
    setList(context: Box, list: number, names: string): void;
    addCertificate(context: Box, pem: Uint8Array, isLeaf: boolean): void;
    addKey(context: Box, pem: Uint8Array, passphrase: string): void;
    /** Gives the archive's authorities as PEM. */
    addArchive(context: Box, pkcs12: Uint8Array, passphrase: string): string;
    /** Gives the group's bits, or 0 for none. One under 1,024 is not used. With no PEM, OpenSSL chooses. */
    setDh(context: Box, pem?: Uint8Array): number;
    allowPartialChains(store: Box): void;
    createStore(trustsSystem: boolean): Box;
    /** `announcer` is a context that names the authority when it asks for a client's certificate. */
    trust(store: Box, pem: Uint8Array, announcer?: Box): void;
    revoke(store: Box, pem: Uint8Array): void;
    useStore(context: Box, store: Box): void;
  };
  tls_session: {
    create(context: Box, isServer: boolean, verifyMode: number): Box;
    destroy(session: Box): void;
    setServerName(session: Box, name: string): void;
    offerProtocols(session: Box, offer: Uint8Array): void;
    /** Whether it is complete, or a hello that `answerHello` must answer first. */
    handshake(session: Box): boolean | ClientHello;
    /** An empty protocol refuses the client. */
    answerHello(session: Box, context: Box | undefined, protocol: Uint8Array | undefined): void;
    /** Takes bytes from the peer. */
    feed(session: Box, bytes: Uint8Array): void;
    /** Gives bytes for the peer. */
    takeOutput(session: Box): ArrayBuffer | undefined;
    /** A size, 0 at the peer's goodbye, or -1 if it needs more input. */
    decrypt(session: Box, out: Uint8Array): number;
    encrypt(session: Box, bytes: Uint8Array): void;
    sayGoodbye(session: Box): void;
    describe(session: Box): SessionFacts;
    ownCertificate(session: Box): CertificateFields | undefined;
    peerCertificate(session: Box, depth: number): CertificateFields | undefined;
  };
}
