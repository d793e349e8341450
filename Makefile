# `make help` lists the targets.
export CGO_ENABLED ?= 0

TEST262 ?=
LIBRARIES ?=
FUZZTIME ?= 10m
TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# RELEASE is the commit whose API every later one keeps.
RELEASE := 019eeee
MODULES = $(patsubst %/go.mod,%,$(shell find . -name go.mod -not -path './tools/*' -not -path '*/testdata/*' -not -path '*/node_modules/*'))

.PHONY: build test test-temporal race stress lint api probes test262 test262-stress test262-slices portability bench bench-meter fuzz dist help

# The compiler and the linters otherwise spend much of their time collecting garbage.
build test race stress lint api portability: export GOGC ?= 400

build: ## the command, as bin/djs
	go build -o bin/djs ./cmd/djs

test: ## all tests that need nothing but Go; vetting is left to lint
	go test -vet=off ./...
	@if command -v temporal >/dev/null; then $(MAKE) test-temporal; \
	else echo "skipped the tests in temporal/: they need the command temporal, from conda-forge's temporalio-cli"; fi

test-temporal: ## the module in temporal/; its tests mostly wait, so many run at once
	go test -C temporal -vet=off -parallel 8 ./...

race: ## the tests of the API and of code mode under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -vet=off -short -timeout 30m -race . ./codemode

stress: ## the API's tests, moving every cell and checking every handle
	go test -vet=off -short -tags djscheck .
	go test -vet=off -tags djscheck ./fuzz -run Hosted

bin/staticcheck bin/errcheck bin/apidiff &: tools/go.mod
	cd tools && GOBIN=$(CURDIR)/bin go install tool

lint: bin/staticcheck bin/errcheck ## gofmt, go vet, staticcheck and errcheck, on every module
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "not formatted: $$unformatted"; exit 1; }
	for module in $(MODULES); do \
		(cd $$module && go vet ./... && $(CURDIR)/bin/staticcheck ./... && $(CURDIR)/bin/errcheck ./...) || exit 1; \
	done

# apidiff succeeds whatever it finds.
api: bin/apidiff ## fails if package djs would break a program written for the release; needs the git history
	@released=$$(mktemp -d) && trap 'rm -rf "$$released"' EXIT && \
	git archive $(RELEASE) | tar -x -C "$$released" && \
	(cd "$$released" && $(CURDIR)/bin/apidiff -w api .) && \
	broken=$$(bin/apidiff -incompatible "$$released/api" .) && \
	if [ -n "$$broken" ]; then echo "$$broken"; exit 1; else echo "package djs keeps the API of $(RELEASE)"; fi

probes: ## the probes at full depth; test takes one builtin in eight, and three trials of the boundary
	go test -vet=off -timeout 30m ./internal/test/probe -run NoBuiltinEscapes -every 1
	go test -vet=off -timeout 30m ./internal/test/boundary -run HoldsWhatItCharges -trials 12

RUN262 = $(if $(TEST262),,$(error give a checkout: make $@ TEST262=dir))./internal/test/test262/cmd -root $(TEST262)

test262: ## the conformance suite, from TEST262=dir
	go run $(RUN262) $(ARGS)

test262-stress: ## the same, moving every cell and checking every handle
	go run -tags djscheck $(RUN262) -stress $(ARGS)

test262-slices: ## the same, a second time in slices of 97, for equal fuel
	go run $(RUN262) -slice 97 $(ARGS)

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
	GOOS=windows GOARCH=amd64 go build -o /dev/null ./cmd/djs
	GOOS=darwin GOARCH=arm64 go build -o /dev/null ./cmd/djs

bench: ## djs beside goja, modernc.org/quickjs, node and qjs; needs npm
	cd bench && go run . $(ARGS)

bench-meter: ## the time of a unit of fuel and of a slice, worst first
	go test ./internal/test/probe -run '^$$' -bench Meter -benchtime 1x $(ARGS)

# Minimising each new input for the default time would leave the slow targets none to fuzz.
fuzz: ## each fuzz target for FUZZTIME
	for package in $$(grep -rl --include='*_test.go' '^func Fuzz' . | sed 's|/[^/]*$$||' | sort -u); do \
		for target in $$(go test -C $$package -list '^Fuzz' | grep ^Fuzz); do \
			go test -C $$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5x || exit 1; \
		done; \
	done

dist: ## the command for each released platform, under dist/
	for target in $(TARGETS); do \
		GOOS=$${target%/*} GOARCH=$${target#*/} go build -trimpath -ldflags=-s -o dist/$${target%/*}-$${target#*/}/ ./cmd/djs || exit 1; \
	done

help:
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile | expand -t 16
