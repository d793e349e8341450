//go:build mips || mips64 || ppc64 || s390x

package heap

// The arena's views are little-endian, so a build for this platform must not succeed.
var _ = djsNeedsALittleEndianPlatform
