# `make help` lists the targets.
export CGO_ENABLED ?= 0

TEST262 ?=
LIBRARIES ?=
FUZZTIME ?= 10m
TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: build test test-temporal race lint test262 test262-stress test262-slices portability bench bench-meter fuzz dist help

# The compiler and the linters otherwise spend much of their time collecting garbage.
test race lint: export GOGC ?= 400

build: ## the command, as bin/djs
	go build -o bin/djs ./cmd/djs

test: ## all tests that need nothing but Go; vetting is left to lint
	go test -vet=off ./...
	@if command -v temporal >/dev/null; then $(MAKE) test-temporal; \
	else echo "skipped the tests in temporal/: they need the command temporal, from conda-forge's temporalio-cli"; fi

test-temporal: ## the module in temporal/; its tests mostly wait, so many run at once
	go test -C temporal -vet=off -parallel 8 ./...

race: ## the API's tests under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -vet=off -race .

bin/staticcheck bin/errcheck &: tools/go.mod
	cd tools && GOBIN=$(CURDIR)/bin go install tool

lint: bin/staticcheck bin/errcheck ## gofmt, go vet, staticcheck and errcheck, on both modules
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "not formatted: $$unformatted"; exit 1; }
	for module in . bench; do \
		(cd $$module && go vet ./... && $(CURDIR)/bin/staticcheck ./... && $(CURDIR)/bin/errcheck ./...) || exit 1; \
	done

RUN262 = $(if $(TEST262),,$(error give a checkout: make $@ TEST262=dir))./internal/test/test262/cmd -root $(TEST262) $(ARGS)

test262: ## the conformance suite, from TEST262=dir
	go run $(RUN262)

test262-stress: ## the same, moving every cell and checking every handle
	go run -tags djscheck $(RUN262) -stress

test262-slices: ## the same, a second time in slices of 97, for equal fuel
	go run $(RUN262) -slice 97

PORTABLE = ./internal/test/portability testdata/scripts testdata/portability $(LIBRARIES)

# Go's wasm runner passes the environment in a small buffer, so it gets none. Node keeps its default stack.
portability: ## equal output, fuel and heap on amd64, 386 and wasm, also for bundles in LIBRARIES=dir; needs node
	mkdir -p bin
	GOARCH=amd64 go run $(PORTABLE) > bin/amd64.txt
	GOARCH=386 go run $(PORTABLE) > bin/386.txt
	GOOS=js GOARCH=wasm go run -exec "env -i 'PATH=$$PATH' node $$(go env GOROOT)/lib/wasm/wasm_exec_node.js" $(PORTABLE) > bin/wasm.txt
	diff bin/amd64.txt bin/386.txt
	diff bin/amd64.txt bin/wasm.txt
	@cat bin/amd64.txt

bench: ## djs beside goja, modernc.org/quickjs, node and qjs; needs npm
	cd bench && go run . $(ARGS)

bench-meter: ## the time of a unit of fuel and of a slice, worst first
	go test ./internal/test/probe -run '^$$' -bench Meter -benchtime 1x $(ARGS)

# Minimising each new input for the default time would leave the slow targets none to fuzz.
fuzz: ## each fuzz target for FUZZTIME
	for package in ./fuzz ./regex ./compiler/parser; do \
		for target in $$(go test -list '^Fuzz' $$package | grep ^Fuzz); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5x $$package || exit 1; \
		done; \
	done

dist: ## the command for each released platform, under dist/
	for target in $(TARGETS); do \
		GOOS=$${target%/*} GOARCH=$${target#*/} go build -trimpath -ldflags=-s -o dist/$${target%/*}-$${target#*/}/ ./cmd/djs || exit 1; \
	done

help:
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile | expand -t 16
