const alphabets = [
  'aAbcChHdDzZsSlLnNyYiI', 'aAeEoOuU áÁàâäÄåÅãæÆéÉèêëíıİñÑóôöÖøőúüÜßçčšžłđþğşțơệ', 'абвгґеёєжиіїйЙяЯђљ', 'αάΑβεέηιϊσςω', 'אבגשׁשׂץ', 'اأإآبپةتکكگیي',
  'कक़खगािीं्', 'অকখড়া্', 'அகஙா்', 'กขเแไา่้ๆ', 'ကခာိ်', 'កខាិ្', 'ሀሁለ', 'აბგ', 'աբևֆ', 'あアぁかがカガーゝ亜一日本語', '가각나다한家韓', '中文国國汉漢字啊长行重一𠀀', '0012359 .-_$€😀\u0301\u0323',
].map((letters) => [...letters]);

function texts(count) {
  const letters = [pick(alphabets), pick(alphabets), alphabets[0]].flatMap((alphabet) => Array.from({ length: 4 }, () => pick(alphabet)));
  const word = () => Array.from({ length: int(0, 3) }, () => pick(letters)).join('');
  const stem = word();
  return Array.from({ length: count }, () => (random() < 0.5 ? stem : '') + word());
}

const options = () => some(0.25, {
  usage: words('sort search'),
  collation: words('phonebk trad stroke zhuyin unihan emoji eor compat'),
  sensitivity: words('base accent case variant'),
  caseFirst: words('upper lower false'),
  numeric: [true, false],
  ignorePunctuation: [true, false],
});

kind('collation', () => `${q(texts(12))}.sort(new Intl.Collator(${q(pick(locales))}, ${q(options())}).compare)`);

kind('localeCompare', () => {
  const [a, b] = texts(2);
  return `${q(a)}.localeCompare(${q(b)}, ${q(pick(locales))}, ${q(options())})`;
});

kind('localeCase', () => `${q(texts(4).join(' '))}.toLocale${pick(['Upper', 'Lower'])}Case(${q(pick(random() < 0.5 ? locales : words('tr az lt el')))})`);
