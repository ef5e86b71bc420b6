'use strict';
// The DOM's globals. The build reads this too, to learn which of jsdom's interfaces to bundle.

const HTML = `Anchor Area Audio BR Base Body Button Canvas DList Data DataList Details Dialog
Directory Div Embed FieldSet Font Form Frame FrameSet HR Head Heading Html IFrame Image Input LI
Label Legend Link Map Marquee Media Menu Meta Meter Mod OList Object OptGroup Option Output
Paragraph Param Picture Pre Progress Quote Script Select Slot Source Span Style Table TableCaption
TableCell TableCol TableRow TableSection Template TextArea Time Title Track UList Unknown Video`;

const OTHERS = `AbstractRange Attr CDATASection CharacterData Comment CompositionEvent
CustomElementRegistry DOMImplementation DOMParser DOMStringMap DOMTokenList Document
DocumentFragment DocumentType Element ElementInternals FileList FocusEvent HTMLCollection
HTMLElement HTMLFormControlsCollection HTMLOptionsCollection HashChangeEvent History InputEvent
KeyboardEvent Location MouseEvent MutationObserver MutationRecord NamedNodeMap Node NodeFilter
NodeIterator NodeList PageTransitionEvent PopStateEvent ProcessingInstruction ProgressEvent
RadioNodeList Range SVGElement SVGGraphicsElement SVGSVGElement Selection ShadowRoot StaticRange
StyleSheetList SubmitEvent Text TouchEvent TreeWalker UIEvent ValidityState WheelEvent XMLDocument
XMLSerializer`;

/** jsdom makes these, but they are too rare to be worth a global of every start. */
const UNNAMED = `SVGAnimatedPreserveAspectRatio SVGAnimatedRect SVGAnimatedString SVGDefsElement
SVGDescElement SVGGElement SVGMetadataElement SVGNumber SVGPreserveAspectRatio SVGRect
SVGStringList SVGSwitchElement SVGSymbolElement SVGTitleElement`;

const OURS = `document customElements history getSelection HTMLDocument Image Option
PointerEvent ToggleEvent`;

const OF_LAYOUT = `IntersectionObserver ResizeObserver getComputedStyle matchMedia scroll scrollBy
scrollTo`;

const SIZES = 'innerHeight innerWidth pageXOffset pageYOffset scrollX scrollY';

/** @param {string} text */
const words = (text) => text.replaceAll('\n', ' ').split(' ');

module.exports = {
  INTERFACES: [...words(HTML).map((name) => `HTML${name}Element`), ...words(OTHERS)],
  LAYOUT_FUNCTIONS: words(OF_LAYOUT),
  LAYOUT_VALUES: words(SIZES),
  OWN_GLOBALS: words(OURS),
  UNNAMED_INTERFACES: words(UNNAMED),
};
