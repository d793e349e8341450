package unicodedata

// Breaks has a character's classes for text segmentation (UAX #29).
type Breaks struct {
	Grapheme GraphemeClass
	Word     WordClass
	Sentence SentenceClass
}

// BreaksOf looks a character up.
func BreaksOf(r rune) Breaks { return breakClasses[breakClassIndexes.at(r)] }

// A GraphemeClass is a value of Grapheme_Cluster_Break, refined by Extended_Pictographic and
// Indic_Conjunct_Break.
type GraphemeClass uint8

// The grapheme classes.
const (
	GraphemeOther GraphemeClass = iota
	GraphemeCR
	GraphemeLF
	GraphemeControl
	GraphemeExtend
	GraphemeConjunctExtend // an Extend that may stand inside a conjunct
	GraphemeLinker         // an Extend that joins consonants
	GraphemeZWJ
	GraphemeRegionalIndicator
	GraphemePrepend
	GraphemeSpacingMark
	GraphemeL
	GraphemeV
	GraphemeT
	GraphemeLV
	GraphemeLVT
	GraphemePictograph
	GraphemeConsonant
)

// A WordClass is a value of Word_Break, refined for the scripts that it leaves to others.
type WordClass uint8

// The word classes.
const (
	WordOther WordClass = iota
	WordCR
	WordLF
	WordNewline
	WordExtend
	WordFormat
	WordZWJ
	WordRegionalIndicator
	WordWSegSpace
	WordALetter
	WordHebrewLetter
	WordNumeric
	WordKatakana
	WordExtendNumLet
	WordMidLetter
	WordMidNum
	WordMidNumLet
	WordSingleQuote
	WordDoubleQuote
	WordUnspaced // a letter of Thai, Lao, Khmer, Myanmar or a script like them
	WordHangul   // a precomposed syllable
	WordHanOrHiragana
	WordIdeograph // of another script than Han
)

// A SentenceClass is a value of Sentence_Break.
type SentenceClass uint8

// The sentence classes.
const (
	SentenceOther SentenceClass = iota
	SentenceCR
	SentenceLF
	SentenceSep
	SentenceExtend
	SentenceFormat
	SentenceSp
	SentenceLower
	SentenceUpper
	SentenceOLetter
	SentenceNumeric
	SentenceATerm
	SentenceSTerm
	SentenceClose
	SentenceSContinue
)
