// Building, splitting, searching and scanning strings.
function main() {
  const words = "amber basket candle delta engine forest garden harbor island".split(" ");
  let hash = 0, length = 0;
  for (let round = 0; round < 40; round++) {
    let text = "";
    for (let i = 0; i < 2000; i++) text += `${words[(i + round) % words.length]}-${i * round} ` + (i % 10 === 9 ? "\n" : "");
    const titled = text.split("\n")
      .map((line) => line.trim().split(" ").map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ").padEnd(140, "."))
      .join("\n");
    for (let at = titled.indexOf("Delta"); at >= 0; at = titled.indexOf("Delta", at + 1)) length += titled.substring(at, at + 9).length;
    let letters = "";
    for (let i = 0; i < titled.length; i++) {
      hash = (hash * 31 + titled.charCodeAt(i)) & 0xffffff;
      if (titled[i] >= "a") letters += titled[i];
    }
    length += letters.length;
  }
  console.log(hash, length);
}
main();
