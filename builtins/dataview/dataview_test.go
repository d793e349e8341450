package dataview_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestDataView(t *testing.T) {
	const view = `var bytes = new Uint8Array(10), v = new DataView(bytes.buffer, 1); `
	jstest.Cases{
		{view + `v.setInt16(0, -2); v.setUint32(3, 0x01020304, true); bytes.toHex()`, "00fffe00040302010000"},
		{view + `v.setFloat64(1, 1.5); [v.getUint8(1), v.getFloat64(1), v.getFloat16(1), v.getInt16(1, true)] + ""`, "63,1.5,1.9921875,-1985"},
		{view + `v.setBigInt64(0, -2n); [v.getBigUint64(0), v.getBigInt64(0, true)] + ""`, "18446744073709551614,-72057594037927937"},
		{view + `v.getInt32(6)`, "throws RangeError: 4 bytes at offset 6 are outside the bounds of the 9 bytes that there are"},
		{view + `v.setInt8(0, {valueOf() { bytes.buffer.transfer() }})`, "throws TypeError: the ArrayBuffer is detached…"},
		{`var b = new ArrayBuffer(4, {maxByteLength: 8}), v = new DataView(b, 2); b.resize(8); v.byteLength`, "6"},
		{`var b = new ArrayBuffer(4, {maxByteLength: 8}), v = new DataView(b, 2); b.resize(1); v.byteOffset`, "throws TypeError: the view is out of bounds…"},
		{`new DataView(new Uint8Array(1))`, "throws TypeError: DataView needs an ArrayBuffer…"},
	}.Run(t)
}
