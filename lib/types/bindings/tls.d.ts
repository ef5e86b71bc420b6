/** A client's session id and the bodies of some extensions, unchecked, and empty where it sent none. */
type ClientHello = Record<'sessionId' | 'names' | 'protocols' | 'ticket' | 'status', ArrayBuffer>;

/** From a server's hint or a client's identity to our identity, a zero and the key. It must not throw. */
type KeyRequest = (
  text: string | null,
  keyLimit: number,
  identityLimit: number,
) => Uint8Array | undefined;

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
    cipherNames(context: Box): string[];
    addCertificate(context: Box, pem: Uint8Array, isLeaf: boolean): void;
    addKey(context: Box, pem: Uint8Array, passphrase: string): void;
    /** Gives the archive's authorities as PEM. */
    addArchive(context: Box, pkcs12: Uint8Array, passphrase: string): string;
    /** Gives the group's bits, or 0 for none. One under 1,024 is not used. With no PEM, OpenSSL chooses. */
    setDh(context: Box, pem?: Uint8Array): number;
    setTicketKeys(context: Box, keys: ArrayBufferView): void;
    ticketKeys(context: Box): ArrayBuffer;
    allowPartialChains(store: Box): void;
    /** Where OpenSSL was built to find authorities, whatever the environment says. */
    defaultPlaces(): [file: string, folder: string];
    /** `followsVariables`: SSL_CERT_FILE and SSL_CERT_DIR say where the system's authorities are. */
    createStore(trustsSystem: boolean, followsVariables?: boolean): Box;
    /** `announcer` is a context that names the authority when it asks for a client's certificate. */
    trust(store: Box, pem: Uint8Array, announcer?: Box): void;
    revoke(store: Box, pem: Uint8Array): void;
    useStore(context: Box, store: Box): void;
  };
  tls_session: {
    create(context: Box, isServer: boolean, verifyMode: number): Box;
    destroy(session: Box): void;
    setServerName(session: Box, name: string): void;
    /** A server resumes only the sessions that were made in its scope. */
    setScope(session: Box, scope: Uint8Array): void;
    /** The lines since the last call. None are kept before the first. */
    takeKeyLog(session: Box): string;
    /** The next saved session that the server has offered. */
    takeResumable(session: Box): ArrayBuffer | undefined;
    offerProtocols(session: Box, offer: Uint8Array): void;
    /** Whether it is complete, or a hello that `answerHello` must answer first. */
    handshake(session: Box, askForKey?: KeyRequest): boolean | ClientHello;
    /** An empty protocol refuses the client. */
    answerHello(session: Box, protocol: Uint8Array | undefined): void;
    /** Takes bytes from the peer. */
    feed(session: Box, bytes: Uint8Array): void;
    /** Gives bytes for the peer. */
    takeOutput(session: Box): ArrayBuffer | undefined;
    /** A size, 0 at the peer's goodbye, or -1 if it needs more input. */
    decrypt(session: Box, out: Uint8Array): number;
    encrypt(session: Box, bytes: Uint8Array): void;
    sayGoodbye(session: Box): void;
    describe(session: Box): SessionFacts;
    ownCertificate(session: Box): Box | undefined;
    peerCertificate(session: Box, depth: number): Box | undefined;
  };
  tls_exchanges: {
    /** Makes a server keep its new sessions for `takeResumable`. */
    keepResumable(session: Box): void;
    /** The id of the one that `takeResumable` gives next. */
    resumableId(session: Box): ArrayBuffer | undefined;
    offerStored(session: Box, saved: Uint8Array): void;
    requestStatus(session: Box): void;
    staple(session: Box, response: Uint8Array): void;
    stapled(session: Box): ArrayBuffer | undefined;
    ownIssuer(session: Box): Box | undefined;
    /** Whether the hint was taken. */
    useSharedKeys(session: Box, hint?: string): boolean;
    renegotiate(session: Box, verifyMode: number): void;
    takeRenegotiation(session: Box): number;
  };
  tls_details: {
    finished(session: Box, ofPeer: boolean): ArrayBuffer | undefined;
    exportMaterial(session: Box, out: Uint8Array, label: Uint8Array, context?: Uint8Array): void;
    sharedSignatures(session: Box): Record<'signature' | 'digest', string>[];
    ephemeralKey(session: Box): { type: string; name?: string; size: number } | undefined;
    limitFragments(session: Box, size: number): boolean;
    useIdentity(session: Box, context: Box): void;
    /** From the chain as the peer sent it. */
    sentCertificate(session: Box, depth: number): Box | undefined;
    save(session: Box): ArrayBuffer | undefined;
    resume(session: Box, saved: Uint8Array): void;
    ticket(session: Box): ArrayBuffer | undefined;
  };
}
