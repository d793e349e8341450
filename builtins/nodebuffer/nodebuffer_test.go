package nodebuffer_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

// testdata/compare.js has the comparison with node, which .ci/web runs.

const prelude = `var hex = s => Buffer.from(s, "hex"), codes = (...list) => list.map(f => { try { return f().toString("hex") } catch (e) { return e.code } }).join(); `

func TestMaking(t *testing.T) {
	jstest.Cases{
		{prelude + `var memory = Uint8Array.of(1, 2, 3).buffer, shared = Buffer.from(memory, 1), copy = Buffer.from(shared); shared.slice(1)[0] = 9;
		  [Buffer.from(memory), copy, Buffer.from([257, -1, "2"]), Buffer.from(copy.toJSON()), new Buffer(2), Buffer.of(7), Buffer.alloc(5, "é"), Buffer.concat([copy, copy], 3), Buffer.copyBytesFrom(Uint16Array.of(1, 2), 1), copy.map(x => x * 2)].map(b => Buffer.isBuffer(b) && b.toString("hex")) + ""`,
			"010209,0203,01ff02,0203,0000,07,c3a9c3a9c3,020302,0200,0406"},
		{`[new Buffer.from("a"), new Buffer.alloc(1, "b"), new Buffer.allocUnsafeSlow(1).fill("c"), Buffer.from(new String("d")),
		  Buffer.from({valueOf: () => [101]}), Buffer.from({[Symbol.toPrimitive]: hint => hint})] + ""`, "a,b,c,d,e,string"},
		{prelude + `codes(() => Buffer.from({}), () => Buffer.from(Object.create(null)), () => Buffer.from(new Number(1)))`, "ERR_INVALID_ARG_TYPE,ERR_INVALID_ARG_TYPE,ERR_INVALID_ARG_TYPE"},
		{prelude + `codes(() => Buffer.from(1), () => Buffer.alloc(-1), () => Buffer.from("", "utf9"), () => Buffer.from(new ArrayBuffer(1), 2), () => Buffer.concat([[1]]), () => Buffer.alloc(1, "zz", "hex"))`,
			"ERR_INVALID_ARG_TYPE,ERR_OUT_OF_RANGE,ERR_UNKNOWN_ENCODING,ERR_BUFFER_OUT_OF_BOUNDS,ERR_INVALID_ARG_TYPE,ERR_INVALID_ARG_VALUE"},
	}.Run(t)
}

func TestText(t *testing.T) {
	jstest.Cases{
		{prelude + `["utf8", "UTF-16LE", "binary", "ascii", "base64", "base64url", "hex"].map(e => hex("41fbff20ac").toString(e)).join()`, "A�� �,\ufb41\u20ff,Aûÿ ¬,A{\x7f ,,Qfv/IKw=,Qfv_IKw,41fbff20ac"},
		{prelude + `var b = Buffer.alloc(5); [b.write("a€€"), b.write("ffz", 4, "hex"), b.toString("hex"), b.utf8Slice(1, 4), Buffer.from("Y W-*_=QQ", "base64").toString("hex"), Buffer.byteLength("€", "ucs2")] + ""`, "4,1,61e282acff,€,616fbf,2"},
	}.Run(t)
}

func TestBytes(t *testing.T) {
	jstest.Cases{
		{prelude + `var b = Buffer.alloc(8); [b.writeIntBE(-2, 1, 3), b.writeUInt16LE(258, 4), b.toString("hex"), b.readInt8(3), b.readUIntLE(1, 3), b.readBigUInt64BE(), (b.writeFloatBE(1.5), b.readFloatBE()), b.readDoubleBE.name] + ""`,
			"4,6,00fffffe02010000,-2,16711679,72057585481613312,1.5,readDoubleBE"},
		{prelude + `codes(() => hex("00").readInt16LE(), () => hex("0000").readInt8(2), () => hex("00").writeInt8(128), () => Buffer.alloc(8).writeBigUInt64LE(-1n), () => hex("010203").swap16(), () => hex("01020304").swap16())`,
			"ERR_BUFFER_OUT_OF_BOUNDS,ERR_OUT_OF_RANGE,ERR_OUT_OF_RANGE,ERR_OUT_OF_RANGE,ERR_INVALID_BUFFER_SIZE,02010403"},
		{`var b = Buffer.from("abcabc"); [b.indexOf("bc", 2), b.lastIndexOf(97), b.includes(Buffer.from("cc")), b.indexOf("", 99), b.compare(b, 0, 3, 3), Buffer.compare(b, b.slice(1)), b.copy(b, 1), b] + ""`, "4,3,false,6,0,-1,5,aabcab"},
		{`var b = Buffer.alloc(2e5, "abc"); b.copy(b, 1); b.equals(Buffer.from("a" + "abc".repeat(66667).slice(0, -2)))`, "true"},
		{`var memory = new ArrayBuffer(8, {maxByteLength: 8}), b = Buffer.from(memory), shrink = {valueOf: () => (memory.resize(2), 1)};
		  [() => b.toString("hex", shrink), () => b.writeInt8(shrink, 4), () => b.fill(shrink).length, () => b.indexOf(0, shrink), () => b.copy(b, shrink), () => b.slice(shrink)].map(f => { try { return memory.resize(8), f() } catch (e) { return e.name } }) + ""`,
			",RangeError,0,-1,0,RangeError"},
	}.Run(t)
}
