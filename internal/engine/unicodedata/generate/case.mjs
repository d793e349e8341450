// The mappings between cases.
import { byKey, data, wrap, write } from './source.mjs';

function declareRuns(variable, mapping) {
  const runs = [];
  for (const [from, to] of [...mapping].sort(byKey)) {
    const run = runs.at(-1);
    const gap = run && from - run.last;
    if (run?.delta === to - from && gap <= 2 && (run.first === run.last || gap === run.stride)) {
      Object.assign(run, { last: from, stride: gap });
    } else {
      runs.push({ first: from, last: from, stride: 1, delta: to - from });
    }
  }
  return `var ${variable} = []caseRun${wrap(runs.map((run) => `{${Object.values(run).join(', ')}}`))}`;
}

function declareExpansions(variable, mapping) {
  const rows = [...mapping].filter(([, to]) => to.length > 1).sort(byKey)
    .map(([from, to]) => `{${from}, [3]rune{${to.join(', ')}}}`);
  return `var ${variable} = []expansion${wrap(rows)}`;
}

// Links the characters that map to the same character into a cycle.
function cycles(mapping) {
  const classes = new Map();
  for (const [from, to] of mapping) classes.set(to, (classes.get(to) ?? [to]).concat(from));
  return [...classes.values()].flatMap((members) => members.sort((a, b) => a - b)
    .map((member, i) => [member, members[(i + 1) % members.length]]));
}

const upper = await data('Simple_Case_Mapping/Uppercase/code-points');
const lower = await data('Simple_Case_Mapping/Lowercase/code-points');
const specialUpper = await data('Special_Casing/Uppercase/code-points');
const specialLower = await data('Special_Casing/Lowercase/code-points');
const fold = [...await data('Case_Folding/C/code-points'), ...await data('Case_Folding/S/code-points')];
const canonical = [...upper].filter(([from, to]) => from !== to && from <= 0xffff && to <= 0xffff
  && !(specialUpper.get(from)?.length > 1) && (from < 128 || to >= 128));
write('case_tables.go', [
  declareRuns('upperRuns', upper),
  declareRuns('lowerRuns', lower),
  declareExpansions('upperExpansions', specialUpper),
  declareExpansions('lowerExpansions', specialLower),
  declareRuns('foldRuns', fold),
  declareRuns('foldCycleRuns', cycles(fold)),
  declareRuns('canonicalRuns', canonical),
  declareRuns('canonicalCycleRuns', cycles(canonical)),
]);
