package journal

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Err matches every error of a journal.
var Err = errors.New("djs: the journal cannot be used")

func errorf(format string, args ...any) error {
	return fmt.Errorf("%w: %w", Err, fmt.Errorf(format, args...))
}

const (
	version   = 1
	signature = "djs journal "
	firstLine = signature + "1\n"

	// A frame is its length, a checksum of that, its records, and a checksum of all records so far.
	frameHead, frameTail = 8, 4
)

func checksum(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) }

// A Header is the settings that change what a script does.
type Header struct {
	// ID is random, and part of every idempotency key.
	ID   string `json:"id"`
	Seed uint64 `json:"seed,string"`
	// VirtualStart is where a virtual clock starts, in microseconds since the epoch, or nil for a real clock.
	VirtualStart   *int64 `json:"virtualStart,omitempty"`
	Zone           string `json:"zone"`
	ZoneOffsets    [2]int `json:"zoneOffsets"`
	MaxCopy        int64  `json:"maxCopy"`
	MaxConcurrent  int64  `json:"maxConcurrent"`
	GraceMicros    int64  `json:"graceMicros"`
	Entropy        bool   `json:"entropy,omitempty"`
	Modules        bool   `json:"modules,omitempty"`
	ExactTypes     bool   `json:"exactTypes,omitempty"`
	LinearRegex    bool   `json:"linearRegex,omitempty"`
	FrozenBuiltins bool   `json:"frozenBuiltins,omitempty"`
	FatalOOM       bool   `json:"fatalOOM,omitempty"`
	SchemaValidate bool   `json:"schemaValidate,omitempty"`
}

// A Step is one thing that the host did to the sandbox.
type Step struct {
	Begin Record
	// End has no Kind if the step is a run that is not over, or no run.
	End Record
	// Stages has the latest of each call that has one.
	Stages map[int64]Stage
	events string
}

// Unanswered returns the records of the calls that were sent and have no answer, oldest first.
func (s Step) Unanswered() []Record {
	open := map[int64]Record{}
	for events := (cursor{rest: s.events}); events.rest != ""; {
		switch r := events.record(); r.Kind {
		case Sent:
			open[r.Call] = r
		case Answered, Failed, Rethrown, Finished:
			delete(open, r.Call)
		}
	}
	return slices.SortedFunc(maps.Values(open), func(a, b Record) int { return cmp.Compare(a.Call, b.Call) })
}

// Contents is what a journal holds. That of a new one has no steps.
type Contents struct {
	Header Header
	Steps  []Step
	// size is where the last whole frame ends, and sum the checksum there.
	size int64
	sum  uint32
}

// Parse checks and reads a journal. It ignores a last frame that is torn.
func Parse(data []byte) (*Contents, error) {
	c := &Contents{}
	if strings.HasPrefix(firstLine, string(bytes.TrimRight(data[:min(len(data), len(firstLine))], "\x00"))) && isZero(data[min(len(data), len(firstLine)):]) {
		return c, nil
	}
	if err := checkFirstLine(data); err != nil {
		return nil, err
	}
	var records strings.Builder
	records.Grow(len(data))
	at := len(firstLine)
	// A file system may extend a file before it writes what belongs there.
	for rest := data[at:]; len(rest) >= frameHead && !isZero(rest); rest = data[at:] {
		length := int64(binary.LittleEndian.Uint32(rest))
		if checksum(0, rest[:4]) != binary.LittleEndian.Uint32(rest[4:]) {
			return nil, errorf("it is damaged at byte %d", at)
		}
		if int64(len(rest)) < frameHead+length+frameTail {
			break
		}
		payload := rest[frameHead:][:length]
		if c.sum = checksum(c.sum, payload); c.sum != binary.LittleEndian.Uint32(rest[frameHead+length:]) {
			return nil, errorf("it is damaged after byte %d", at)
		}
		records.Write(payload)
		at += frameHead + len(payload) + frameTail
		c.size = int64(at)
	}
	if c.size == 0 {
		return c, nil
	}
	return c, c.readSteps(cursor{rest: records.String()})
}

func isZero(data []byte) bool { return len(bytes.TrimLeft(data, "\x00")) == 0 }

func checkFirstLine(data []byte) error {
	line, _, _ := bytes.Cut(data[:min(len(data), 2*len(firstLine))], []byte("\n"))
	digits, ok := strings.CutPrefix(string(line), signature)
	found, err := strconv.Atoi(digits)
	switch {
	case bytes.HasPrefix(data, []byte(firstLine)):
		return nil
	case ok && err == nil && found > version:
		return errorf("it has version %d, and this release of djs reads version %d", found, version)
	case ok && strings.HasSuffix(digits, "\r"):
		return errorf("its line ends were changed, as if it were text")
	}
	return errorf("it does not begin as a journal does")
}

func (c *Contents) readSteps(records cursor) error {
	first := records.record()
	if first.Kind != header || json.Unmarshal([]byte(first.Text), &c.Header) != nil || c.Header.MaxCopy < 1 || c.Header.MaxConcurrent < 1 {
		return errorf("its header is damaged")
	}
	for records.rest != "" && !records.broken {
		step := Step{Begin: records.record()}
		if step.Begin.Kind.BeginsRun() {
			start, isStaged := records.rest, false
			for records.peek().isEvent() && !records.broken {
				if r := records.record(); r.Kind == Staged {
					isStaged, records.broken = true, records.broken || Stage(r.Number) < Held || Stage(r.Number) > LetThrough
				}
			}
			if step.events = start[:len(start)-len(records.rest)]; records.rest != "" {
				step.End = records.record()
				records.broken = records.broken || !step.End.Kind.endsRun()
			}
			if isStaged && !records.broken {
				step.setStagesAside()
			}
		} else if !step.Begin.Kind.isSetting() {
			records.broken = true
		}
		c.Steps = append(c.Steps, step)
	}
	if records.broken || len(c.Steps) == 0 {
		return errorf("step %d has a record that makes no sense", len(c.Steps))
	}
	return nil
}
