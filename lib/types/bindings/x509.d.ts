/** The kind is ASN.1's tag. An "other" name has a label and text. What is not understood has no value. */
type GeneralName = [kind: number, value?: ArrayBuffer | string | [label: string, text: string]];

type CertificateFields = Record<'subject' | 'issuer', [key: string, value: string][]> &
  Record<'subjectText' | 'issuerText' | 'serial' | 'signatureId', string> &
  Record<'validFrom' | 'validTo', [text: string, ms?: number]> &
  Partial<Record<'modulus' | 'exponent' | 'curve' | 'nistCurve' | 'signature', string>> & {
    altNames?: GeneralName[];
    access?: [method: string, place: GeneralName][];
    usages?: string[];
    isAuthority: boolean;
    bits?: number;
    /** Of a key on a curve. */
    point?: ArrayBuffer;
    /** As SPKI. */
    publicKey: ArrayBuffer;
    raw: ArrayBuffer;
  };

interface Bindings {
  x509: {
    /** PEM or DER. */
    parse(bytes: Uint8Array): Box;
    describe(certificate: Box): CertificateFields;
    toPem(certificate: Box): string;
    /** Gives the name that matched, or null if the one given is malformed. */
    match(certificate: Box, kind: number, name: string, flags: number): string | undefined | null;
    isIssuedBy(certificate: Box, issuer: Box): boolean;
    isSignedBy(certificate: Box, spki: Uint8Array): boolean;
    /** The key is PEM. Undefined if it is no archive. */
    readArchive(
      pkcs12: Uint8Array,
      passphrase: Uint8Array,
    ): { key?: string; own?: Box; others: Box[] } | undefined;
    readRequest(
      spkac: Uint8Array,
    ): { publicKey: string; challenge: ArrayBuffer; isSigned: boolean } | undefined;
  };
}
