// Normalizes every character among marks, and maps the case of the first scripts by language.
import { characters, printCheck } from './frame.mjs';

const assigned = characters(0x30000).filter((c) => !/\p{Cn}|\p{Co}|\p{Unified_Ideograph}/u.test(c));
const cased = assigned.filter((c) => /\p{Cased}|\p{Mark}/u.test(c));

printCheck(([method, argument], texts) => texts.map((c) => `${c}ι I\u0301${c}\u0323 ${c.normalize('NFD')}\u0307`[method](argument)), [
  ...['NFC', 'NFD', 'NFKC', 'NFKD'].map((form) => ({ kind: 'normal forms', least: 1, setup: ['normalize', form], inputs: assigned })),
  ...['toLocaleUpperCase', 'toLocaleLowerCase'].flatMap((method) => ['tr', 'lt', 'el'].map((locale) => (
    { kind: 'case by language', least: 1, setup: [method, locale], inputs: cased }))),
]);
