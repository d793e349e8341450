package events

import (
	"time"

	"github.com/djs-go/djs/builtins/clone"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/interp"
)

// portInbox is the field of a MessagePort. It is undefined once that is closed or transferred.
const portInbox = targetFields

// An inbox is a cell with these fields. It outlasts a transfer of its port.
const (
	inboxPort = iota // undefined until the port is started
	inboxPeer        // the other inbox, or undefined once either port is closed
	inboxFirst
	inboxLast
)

// A letter is a cell with these fields, in an inbox's chain.
const (
	letterData = iota
	letterPorts
	letterNext
)

// postTime is how long a message is under way. Were it none, ports that answer each
// other would keep a virtual clock from ever reaching a timer.
const postTime = time.Microsecond

var channels = interp.NewFamily("MessageChannel", "MessagePort", "MessageEvent")

var (
	channelClass     = interp.NewClass("MessageChannel", 2)
	channelPrototype = channels.NewPrototype(interp.ObjectPrototype)
	portClass        = interp.NewClass("MessagePort", portInbox+1)
	portPrototype    = channels.NewPrototype(targetPrototype)
	messageClass     = interp.NewClass("MessageEvent", eventPorts+1)
	messagePrototype = channels.NewPrototype(eventPrototype)

	channelConstructor = channels.Declare(interp.Builtin{Name: "MessageChannel", Fn: constructChannel, Constructor: true, Alloc: interp.AllocConstant})
	portConstructor    = channels.Declare(interp.Builtin{Name: "MessagePort", Fn: webidl.NoConstructor, Constructor: true, Alloc: interp.AllocNone})
	messageConstructor = channels.Declare(interp.Builtin{
		Name: "MessageEvent", Length: 1, Fn: constructMessage, Constructor: true, Alloc: interp.AllocShallow, Takes: takesOptions,
	})
	// postman has an inbox in its slot.
	postman = channels.Declare(interp.Builtin{Alloc: interp.AllocShallow})
)

var channelMethods = channels.Table([]interp.Builtin{
	{Name: "get port1", Fn: webidl.Getter(channelClass, 0), Alloc: interp.AllocNone},
	{Name: "get port2", Fn: webidl.Getter(channelClass, 1), Alloc: interp.AllocNone},
}...)

var portMethods = channels.Table([]interp.Builtin{
	{Name: "postMessage", Length: 1, Fn: postMessage, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TAny, interp.TObject|interp.TNull)},
	{Name: "start", Fn: start, Alloc: interp.AllocConstant},
	{Name: "close", Fn: closePort, Alloc: interp.AllocNone},
	{Name: "get onmessage", Fn: getHandler, Alloc: interp.AllocNone},
	{Name: "set onmessage", Length: 1, Fn: setHandler, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TFunction | interp.TNull)},
}...)

var messageMethods = channels.Table([]interp.Builtin{
	{Name: "get data", Fn: webidl.Getter(messageClass, eventPayload), Alloc: interp.AllocNone},
	{Name: "get ports", Fn: webidl.Getter(messageClass, eventPorts), Alloc: interp.AllocNone},
}...)

func init() {
	postman.Fn = deliver
	channels.Installs(installChannels)
	traits.Set(channelClass, traits.Traits{Getters: channelMethods})
	traits.Set(messageClass, traits.Traits{Getters: messageMethods})
	traits.Set(portClass, traits.Traits{Heir: heirOfPort, Move: movePort})
}

func installChannels(in *interp.Installer) {
	webidl.Interface(in, channelConstructor, channelPrototype, channelMethods)
	in.Inherit(webidl.Interface(in, portConstructor, portPrototype, portMethods), in.Intrinsic(targetConstructor.As))
	in.Inherit(webidl.Interface(in, messageConstructor, messagePrototype, messageMethods), in.Intrinsic(eventConstructor.As))
}

func constructMessage(vm *interp.VM, c interp.Call) (interp.Value, error) {
	e, err := construct(vm, c, messageClass, messagePrototype, "data")
	if err != nil {
		return interp.Value{}, err
	}
	ports, err := webidl.Option(vm, c.Arg(1), "ports")
	if err == nil && ports.IsUndefined() {
		ports, err = vm.NewArray()
	} else if err == nil {
		ports, err = webidl.List(vm, ports, "the option ports")
	}
	if err == nil {
		vm.SetField(e, eventPorts, ports)
	}
	return e, err
}

func constructChannel(vm *interp.VM, c interp.Call) (interp.Value, error) {
	channel, err := webidl.New(vm, c, channelClass, channelPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	var inboxes [2]interp.Value
	for i := range inboxes {
		port, err := vm.NewWithProto(portClass, vm.Intrinsic(portPrototype))
		if err == nil {
			inboxes[i], err = vm.NewCell(interp.Undefined, interp.Undefined, interp.Undefined, interp.Undefined)
		}
		if err != nil {
			return interp.Value{}, err
		}
		vm.SetField(port, portInbox, inboxes[i])
		vm.SetField(channel, i, port)
	}
	vm.CellSet(inboxes[0], inboxPeer, inboxes[1])
	vm.CellSet(inboxes[1], inboxPeer, inboxes[0])
	return channel, nil
}

func heirOfPort(vm *interp.VM, port interp.Value) (interp.Value, error) {
	if vm.Field(port, portInbox).IsUndefined() {
		return interp.Value{}, domerror.DataClone.Throw(vm, "a MessagePort that is closed or transferred could not be transferred")
	}
	return vm.NewWithProto(portClass, vm.Intrinsic(portPrototype))
}

func movePort(vm *interp.VM, heir, port interp.Value) { vm.SetField(heir, portInbox, detach(vm, port)) }

// detach takes a port's inbox from it.
func detach(vm *interp.VM, port interp.Value) interp.Value {
	inbox := vm.Field(port, portInbox)
	if vm.SetField(port, portInbox, interp.Undefined); inbox.IsCell() {
		vm.CellSet(inbox, inboxPort, interp.Undefined)
	}
	return inbox
}

func closePort(vm *interp.VM, c interp.Call) (interp.Value, error) {
	port, err := c.ThisOf(portClass)
	if err != nil {
		return interp.Value{}, err
	}
	if peer := peerOf(vm, port); peer.IsCell() {
		vm.CellSet(peer, inboxPeer, interp.Undefined)
	}
	detach(vm, port)
	return interp.Undefined, nil
}

func peerOf(vm *interp.VM, port interp.Value) interp.Value {
	if inbox := vm.Field(port, portInbox); inbox.IsCell() {
		return vm.CellGet(inbox, inboxPeer)
	}
	return interp.Undefined
}

func start(vm *interp.VM, c interp.Call) (interp.Value, error) {
	port, err := c.ThisOf(portClass)
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, startPort(vm, port)
}

func startPort(vm *interp.VM, port interp.Value) error {
	inbox := vm.Field(port, portInbox)
	if !inbox.IsCell() {
		return nil
	}
	vm.CellSet(inbox, inboxPort, port)
	return sendPostman(vm, inbox)
}

func isReady(vm *interp.VM, inbox interp.Value) bool {
	return vm.CellGet(inbox, inboxPort).IsObject() && vm.CellGet(inbox, inboxFirst).IsCell()
}

// sendPostman sets a timer only if there is something to deliver, so an idle port keeps
// no run alive.
func sendPostman(vm *interp.VM, inbox interp.Value) error {
	if !isReady(vm, inbox) {
		return nil
	}
	f, err := vm.NewFunction(postman, inbox)
	if err == nil {
		_, err = timers.After(vm, f, postTime)
	}
	return err
}

func postMessage(vm *interp.VM, c interp.Call) (interp.Value, error) {
	port, err := webidl.This(vm, c, portClass)
	if err != nil {
		return interp.Value{}, err
	}
	transfer := c.Arg(1)
	if !vm.Is(transfer, interp.ClassArray) {
		if transfer, err = webidl.Option(vm, transfer, "transfer"); err != nil {
			return interp.Value{}, err
		}
	}
	data, ports, err := clone.Copy(vm, c.Arg(0), transfer)
	peer := peerOf(vm, port)
	if err != nil || !peer.IsCell() {
		return interp.Undefined, err
	}
	letter, err := vm.NewCell(data, ports, interp.Undefined)
	if err != nil {
		return interp.Value{}, err
	}
	if vm.CellGet(peer, inboxFirst).IsCell() {
		vm.CellSet(vm.CellGet(peer, inboxLast), letterNext, letter)
	} else {
		vm.CellSet(peer, inboxFirst, letter)
	}
	vm.CellSet(peer, inboxLast, letter)
	return interp.Undefined, sendPostman(vm, peer)
}

// deliver hands over one letter, so that jobs run between two.
func deliver(vm *interp.VM, c interp.Call) (interp.Value, error) {
	inbox := c.Slot(0)
	if !isReady(vm, inbox) {
		return interp.Undefined, nil
	}
	e, err := newTrusted(vm, messageClass, messagePrototype, "message")
	if err != nil {
		return interp.Value{}, err
	}
	letter := vm.CellGet(inbox, inboxFirst)
	vm.SetField(e.o, eventPayload, vm.CellGet(letter, letterData))
	vm.SetField(e.o, eventPorts, vm.CellGet(letter, letterPorts))
	if vm.CellSet(inbox, inboxFirst, vm.CellGet(letter, letterNext)); !isReady(vm, inbox) {
		vm.CellSet(inbox, inboxLast, interp.Undefined)
	} else if err := sendPostman(vm, inbox); err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, target{vm, vm.CellGet(inbox, inboxPort)}.dispatch(e)
}
